// Logs what reaches the renderer and the mixer on each frame, in order: each player's model, a
// weapon in view, each view with its map and time, each letter and crosshair, and the number of
// sounds.
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "engine.h"
#include "probe.h"
#include "wrapper.h"

enum { kClientStartSound = 28, kMostModels = 1024 };

static char world[kMaxPath];
static char legs[kMostModels][kMaxPath];  // For a model of legs, whose they are.
static int font, crosshair;
static bool drawing, in_shadow;
static int sounds;

static float FloatOf(intptr_t argument) {
  const int32_t bits = (int32_t)argument;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static void LogModel(const SceneModel* model) {
  if (model->kind != kModelMesh) return;
  if (model->flags & kDrawOverWalls) {
    fputc('{', Log());
    LogVector("position", model->position);
    fputs("\"held\":true},", Log());
  }
  if (!*legs[model->handle]) return;
  fputc('{', Log());
  LogVector("position", model->position);
  fprintf(Log(), "\"legs\":\"%s\"},", legs[model->handle]);
}

static void LogView(const SceneView* view) {
  if (view->flags & kSceneWithoutWorld) return;
  fputc('{', Log());
  LogVector("position", view->position);
  LogVector("forward", view->axes[0]);
  LogVector("left", view->axes[1]);
  fprintf(Log(), "\"area\":[%d,%d,%d,%d],", view->x, view->y, view->width, view->height);
  fprintf(Log(), "\"map\":\"%s\",\"time\":%d,\"fov\":%f},", world, view->time_ms,
          view->vertical_fov);
}

static void LogImage(const intptr_t* call) {
  if (crosshair && (int)call[9] == crosshair) fputs("{\"crosshair\":true},", Log());
  if ((int)call[9] != font || in_shadow) return;
  const long letter = lroundf(16 * FloatOf(call[5])) + 16 * lroundf(16 * FloatOf(call[6]));
  fprintf(Log(), "{\"letter\":%ld,\"x\":%.2f,\"y\":%.2f,\"width\":%.2f},", letter, FloatOf(call[1]),
          FloatOf(call[2]), FloatOf(call[3]));
}

static void NoteLoaded(const intptr_t* call, int handle) {
  const char* const name = (const char*)call[1];
  if (call[0] == kClientLoadWorld) sscanf(name, "maps/%63[^.]", world);
  if (call[0] == kClientLoadShader && strcmp(name, "gfx/2d/bigchars") == 0) font = handle;
  if (call[0] == kClientLoadShader && strstr(name, "/crosshair")) crosshair = handle;
  if (call[0] == kClientLoadModel && handle > 0 && strstr(name, "/lower.")) {
    sscanf(name, "models/players/%63[^/]", legs[handle]);
  }
}

static intptr_t OnCallToEngine(intptr_t* call) {
  if (call[0] == kClientSetColor) {
    const float* const color = (const float*)call[1];
    in_shadow = color && color[0] + color[1] + color[2] == 0;
  }
  if (call[0] == kClientStartSound) ++sounds;
  if (drawing && call[0] == kClientAddModel) LogModel((const SceneModel*)call[1]);
  if (drawing && call[0] == kClientRenderScene) LogView((const SceneView*)call[1]);
  if (drawing && call[0] == kClientDrawImage) LogImage(call);
  const intptr_t result = PassToEngine(call);
  NoteLoaded(call, (int)result);
  return result;
}

EXPORTED intptr_t vmMain(int command, int first, int second, int third) {
  if (command == kClientInit) {
    memset(legs, 0, sizeof legs);
    crosshair = 0;
    LoadWrapped(getenv("PROBED_MODULE"), OnCallToEngine);
  }
  if (command != kClientDrawFrame) return CallWrapped(command, first, second, third);
  fprintf(Log(), "{\"clock\":%f,\"items\":[", Clock());
  drawing = true;
  sounds = 0;
  CallWrapped(command, first, second, third);
  drawing = false;
  fprintf(Log(), "{}],\"sounds\":%d}\n", sounds);
  fflush(Log());
  return 0;
}
