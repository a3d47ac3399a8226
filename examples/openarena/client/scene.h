// Keeps what the stock module puts in a frame's scene, so that one frame can be drawn through
// several cameras, each of which may be in a player's eyes.
#ifndef OPENARENA_CLIENT_SCENE_H
#define OPENARENA_CLIENT_SCENE_H

#include "client/view.h"

// The renderer takes fewer of each. What does not fit is left out.
enum { kMostModels = 1024, kMostPolygons = 2048, kMostVertices = 8192, kMostLights = 32 };

typedef struct {
  SceneModel model;
  int player;  // the number of the player of whom it is a part, or kNobody
} KeptModel;

typedef struct {
  int shader, first_vertex, vertex_count;
} KeptPolygon;

typedef struct {
  float position[3];
  intptr_t reach_and_color[4];  // as the call had them
} KeptLight;

typedef struct {
  SceneView stock_view;  // It has the time, for shaders that move.
  KeptModel models[kMostModels];
  KeptPolygon polygons[kMostPolygons];
  SceneVertex vertices[kMostVertices];
  KeptLight lights[kMostLights];
  int model_count, polygon_count, vertex_count, light_count;
  int entity;  // the one that the stock module is adding
  float entity_position[3];
} Scene;

void ClearScene(Scene* scene);

// Takes note of one of the stock module's calls. True if it adds to the scene, in which case the
// engine should not get it.
bool KeepSceneCall(Scene* scene, const intptr_t* call);

// In a player's own view, the body is left out, and the weapon is held before the camera.
void DrawScene(const Scene* scene, const View* view);

#endif  // OPENARENA_CLIENT_SCENE_H
