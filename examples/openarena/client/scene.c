#include "client/scene.h"

#include <math.h>
#include <string.h>

#include "client/weapon.h"
#include "wrapper.h"

// A carried flag, and an icon over the head, are within so many units of their player's position.
enum { kPlayerReach = 50 };

void ClearScene(Scene* scene) {
  scene->model_count = scene->polygon_count = scene->vertex_count = scene->light_count = 0;
  scene->entity = kNobody;
}

// The stock module tells the mixer where an entity is, and then adds that entity's models. Those
// of a player's body and weapon are all lit from that place.
static int PlayerOf(const Scene* scene, const SceneModel* model) {
  if (scene->entity < 0 || scene->entity >= kMaxPlayers) return kNobody;
  const float *at = scene->entity_position, *part = model->position;
  const bool lit_with_it = memcmp(model->lit_from, at, sizeof model->lit_from) == 0;
  const float distance = hypotf(hypotf(part[0] - at[0], part[1] - at[1]), part[2] - at[2]);
  return lit_with_it || distance < kPlayerReach || model->kind == kModelLightning ? scene->entity
                                                                                  : kNobody;
}

static void KeepModel(Scene* scene, const SceneModel* model) {
  if (scene->model_count == kMostModels) return;
  scene->models[scene->model_count++] = (KeptModel){*model, PlayerOf(scene, model)};
}

static void KeepPolygon(Scene* scene, int shader, int count, const SceneVertex* vertices) {
  if (scene->polygon_count == kMostPolygons || count > kMostVertices - scene->vertex_count) return;
  scene->polygons[scene->polygon_count++] = (KeptPolygon){shader, scene->vertex_count, count};
  memcpy(scene->vertices + scene->vertex_count, vertices, (size_t)count * sizeof *vertices);
  scene->vertex_count += count;
}

static void KeepLight(Scene* scene, const intptr_t* call) {
  if (scene->light_count == kMostLights) return;
  KeptLight* const light = &scene->lights[scene->light_count++];
  memcpy(light->position, (const float*)call[1], sizeof light->position);
  memcpy(light->reach_and_color, call + 2, sizeof light->reach_and_color);
}

bool KeepSceneCall(Scene* scene, const intptr_t* call) {
  switch (call[0]) {
    case kClientPlaceSound:
      scene->entity = (int)call[1];
      memcpy(scene->entity_position, (const float*)call[2], sizeof scene->entity_position);
      return false;
    case kClientAddModel:
      KeepModel(scene, (const SceneModel*)call[1]);
      return true;
    case kClientAddPolygon:
      KeepPolygon(scene, (int)call[1], (int)call[2], (const SceneVertex*)call[3]);
      return true;
    case kClientAddLight:
      KeepLight(scene, call);
      return true;
    default:
      return false;
  }
}

static void AddModels(const Scene* scene, const View* view) {
  const SceneModel* weapon = NULL;  // Its barrel, flash and beam come after it.
  for (int i = 0; i < scene->model_count; ++i) {
    const SceneModel* const model = &scene->models[i].model;
    if (view->eyes_of == kNobody || scene->models[i].player != view->eyes_of) {
      engine(kClientAddModel, model);
      continue;
    }
    if (!weapon && IsWeaponPart(model)) weapon = model;
    if (weapon && (IsWeaponPart(model) || model->kind == kModelLightning)) {
      const SceneModel held = HeldInView(model, weapon, view);
      engine(kClientAddModel, &held);
    }
  }
}

void DrawScene(const Scene* scene, const View* view) {
  engine(kClientClearScene);
  AddModels(scene, view);
  for (int i = 0; i < scene->polygon_count; ++i) {
    const KeptPolygon* const polygon = &scene->polygons[i];
    engine(kClientAddPolygon, polygon->shader, polygon->vertex_count,
           scene->vertices + polygon->first_vertex);
  }
  for (int i = 0; i < scene->light_count; ++i) {
    const intptr_t* const rest = scene->lights[i].reach_and_color;
    engine(kClientAddLight, scene->lights[i].position, rest[0], rest[1], rest[2], rest[3]);
  }

  SceneView drawn = scene->stock_view;
  drawn.x = view->area.x;
  drawn.y = view->area.y;
  drawn.width = view->area.width;
  drawn.height = view->area.height;
  drawn.horizontal_fov = view->horizontal_fov;
  drawn.vertical_fov = view->vertical_fov;
  memcpy(drawn.position, view->position, sizeof drawn.position);
  memcpy(drawn.axes, view->axes, sizeof drawn.axes);
  engine(kClientRenderScene, &drawn);
}
