#include "client/weapon.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "wrapper.h"

enum { kMostHandles = 1024 };

// By handle, the path of each part of a weapon without its ".md3", and "" for other models.
static char stems[kMostHandles][kMaxPath];

void NoteModel(const char* path, int handle) {
  if (handle <= 0 || handle >= kMostHandles) return;
  const bool is_weapon = strncmp(path, "models/weapons", strlen("models/weapons")) == 0;
  snprintf(stems[handle], kMaxPath, "%.*s", is_weapon ? (int)strcspn(path, ".") : 0, path);
}

bool IsWeaponPart(const SceneModel* model) {
  return model->kind == kModelMesh && model->handle > 0 && model->handle < kMostHandles &&
         *stems[model->handle];
}

// Where the game holds a weapon, from the eye. An invisible model of a hand has that place.
static Joint GripOf(const SceneModel* weapon) {
  char path[2 * kMaxPath];
  snprintf(path, sizeof path, "%s_hand.md3", stems[weapon->handle]);
  intptr_t hand = (int)engine(kClientLoadModel, path);
  if (!hand) hand = engine(kClientLoadModel, "models/weapons2/shotgun/shotgun_hand.md3");
  Joint grip;
  engine(kClientGetJoint, &grip, hand, 0, 0, 0, "tag_weapon");
  return grip;
}

// From the world's axes to `axes`, which are at right angles.
static void ToLocal(const float axes[3][3], float v[3]) {
  const float x = v[0], y = v[1], z = v[2];
  for (int i = 0; i < 3; ++i) v[i] = x * axes[i][0] + y * axes[i][1] + z * axes[i][2];
}

static void FromLocal(const float axes[3][3], float v[3]) {
  const float x = v[0], y = v[1], z = v[2];
  for (int i = 0; i < 3; ++i) v[i] = x * axes[0][i] + y * axes[1][i] + z * axes[2][i];
}

// The grips are made for a lens whose half height is 0.75 of its distance. Stretching the weapon
// along the view keeps it in the same place on screen through any other lens.
static void FromEye(const View* view, float v[3]) {
  v[0] *= 0.75f / tanf(view->vertical_fov * 3.14159265f / 360);
  FromLocal(view->axes, v);
}

SceneModel HeldInView(const SceneModel* part, const SceneModel* weapon, const View* view) {
  const Joint grip = GripOf(weapon);
  SceneModel held = *part;
  for (int i = 0; i < 3; ++i) held.position[i] -= weapon->position[i];
  ToLocal(weapon->axes, held.position);
  FromLocal(grip.axes, held.position);
  for (int i = 0; i < 3; ++i) held.position[i] += grip.position[i];
  FromEye(view, held.position);
  for (int i = 0; i < 3; ++i) held.position[i] += view->position[i];
  if (part->kind == kModelLightning) return held;  // Its far end stays where it strikes.

  for (int i = 0; i < 3; ++i) {
    ToLocal(weapon->axes, held.axes[i]);
    FromLocal(grip.axes, held.axes[i]);
    FromEye(view, held.axes[i]);
  }
  held.is_scaled = true;
  held.flags |= kDrawNeverDark | kDrawNotInMirrors | kDrawOverWalls;
  return held;
}
