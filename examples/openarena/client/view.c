#include "client/view.h"

#include <math.h>
#include <stdio.h>

static void SetVector(float vector[3], camdirector_vec3 from, double scale) {
  vector[0] = (float)(from.x * scale);
  vector[1] = (float)(from.y * scale);
  vector[2] = (float)(from.z * scale);
}

View ViewOfSample(camdirector_client* client, camdirector_frame sample, Area area) {
  const double half_radians = 3.14159265358979323846 / 360;
  const double aspect = (double)area.width / area.height;
  camdirector_fit_to_aspect(client, aspect, &sample);
  const double fov = sample.orthographic ? 60 : sample.fov;  // The engine has only perspective.

  View view = {.area = area, .replaying = sample.replaying};
  view.vertical_fov = (float)fov;
  view.horizontal_fov = (float)(atan(tan(fov * half_radians) * aspect) / half_radians);
  SetVector(view.position, sample.position, 1);
  SetVector(view.axes[0], sample.forward, 1);
  SetVector(view.axes[1], sample.right, -1);
  SetVector(view.axes[2], sample.up, 1);
  // The server module's id for a player is the player's number plus 1.
  view.eyes_of = sample.hidden && sample.hidden <= kMaxPlayers ? (int)sample.hidden - 1 : kNobody;
  if (!sample.target_lost) snprintf(view.subject, sizeof view.subject, "%s", sample.subject_name);
  return view;
}

Area WholeWindow(const Display* display) { return (Area){0, 0, display->width, display->height}; }

// At the top right, under the game's clock. The other corners have messages, names and scores.
Area Corner(const Display* display) {
  const int32_t width = display->width * 3 / 10, height = display->height * 3 / 10;
  return (Area){display->width - width - display->height / 40, display->height / 15, width, height};
}
