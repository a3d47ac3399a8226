// One feed's picture: its camera and its captions. Unlike a sample, it outlasts the next sample.
#ifndef OPENARENA_CLIENT_VIEW_H
#define OPENARENA_CLIENT_VIEW_H

#include <camdirector.h>

#include "engine.h"

enum { kNobody = -1 };

// In pixels, from the top left of the window.
typedef struct {
  int32_t x, y, width, height;
} Area;

typedef struct {
  Area area;
  float horizontal_fov, vertical_fov;  // degrees
  float position[3];
  float axes[3][3];  // forward, left and up
  int eyes_of;       // the number of the player whose own view it is, or kNobody
  bool replaying;
  char subject[kMaxPath];  // a name, or ""
} View;

// `sample` must be the client's last one. It is fitted to the shape of `area`.
View ViewOfSample(camdirector_client* client, camdirector_frame sample, Area area);

Area WholeWindow(const Display* display);

// Where an inset goes. It has the window's shape, so a view can move between the two.
Area Corner(const Display* display);

#endif  // OPENARENA_CLIENT_VIEW_H
