#include "world.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char* StringAt(const MatchStrings* strings, int index) {
  return strings->text + strings->starts[index];
}

void FindValue(const char* pairs, const char* key, char* value, size_t size) {
  value[0] = '\0';
  if (*pairs == '\\') ++pairs;
  while (*pairs) {
    const size_t key_length = strcspn(pairs, "\\");
    if (!pairs[key_length]) return;
    const char* const found = pairs + key_length + 1;
    const size_t length = strcspn(found, "\\");
    if (key_length == strlen(key) && memcmp(pairs, key, key_length) == 0) {
      snprintf(value, size, "%.*s", (int)length, found);
      return;
    }
    pairs = found + length + (found[length] != '\0');
  }
}

// No map is a tenth as large. The stock module draws a trail in steps, however long it is.
static bool IsModest(const float vector[3]) {
  const float most = 1e6f;
  return fabsf(vector[0]) < most && fabsf(vector[1]) < most && fabsf(vector[2]) < most;
}

static bool HasModestVectors(const EntityState* entity) {
  for (int i = 0; i < 4; ++i) {
    if (!IsModest(entity->vectors[i])) return false;
  }
  return IsModest(entity->position.base) && IsModest(entity->position.rate) &&
         IsModest(entity->rotation.base) && IsModest(entity->rotation.rate);
}

// The engine's own network code keeps only so many bits of each field, or more.
static void LimitIndices(EntityState* entity) {
  entity->kind &= 0xff;
  entity->other &= kMaxEntities - 1;
  entity->second_other &= kMaxEntities - 1;
  entity->ground &= kMaxEntities - 1;
  entity->looping_sound &= 0xff;
  entity->model &= 0xff;
  entity->second_model &= 0xff;
  entity->player &= kMaxPlayers - 1;
  entity->model_frame &= 0xffff;
  entity->event &= 0x3ff;
  entity->event_detail &= 0xff;
  entity->legs_animation &= 0xff;
  entity->torso_animation &= 0xff;
  entity->extra &= 0xff;
  if (entity->weapon < 0 || entity->weapon >= kWeaponCount) entity->weapon = 0;
}

void MakeSafe(World* world) {
  MatchStrings* const strings = &world->strings;
  strings->text[0] = strings->text[sizeof strings->text - 1] = '\0';
  for (int i = 0; i < kStringCount; ++i) {
    if ((uint32_t)strings->starts[i] >= sizeof strings->text) strings->starts[i] = 0;
  }
  strings->starts[kStringShaderSwaps] = 0;  // The stock module copies its parts with no limit.
  memset(world->announcements + sizeof world->announcements - 2, 0, 2);

  for (int i = 0; i < kMaxEntities; ++i) {
    if (!world->present[i]) continue;
    world->present[i] = HasModestVectors(&world->entities[i]);
    world->entities[i].number = i;
    LimitIndices(&world->entities[i]);
  }
}
