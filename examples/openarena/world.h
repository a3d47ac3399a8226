// The game's data: all that a spectator needs to draw one of the server's frames. Scores are part
// of it, and not a stream of changes, so that they are right after a restart from any key.
#ifndef OPENARENA_WORLD_H
#define OPENARENA_WORLD_H

#include <stdbool.h>
#include <stddef.h>

#include "engine.h"

typedef struct {
  int32_t connected, score, ping, minutes;
} Standing;

// It has no pointers and no padding, and what is unused is zero, so it can be compared as bytes.
typedef struct {
  int32_t time_ms;
  int32_t intermission;  // 1 while the final scores are shown
  Standing standings[kMaxPlayers];
  char announcements[2048];  // this frame's commands to all clients, each ended by a zero
  MatchStrings strings;
  uint8_t present[kMaxEntities];
  EntityState entities[kMaxEntities];
} World;

const char* StringAt(const MatchStrings* strings, int index);

// Copies the value of `key` from a string of the form \key\value\key\value, or else "".
void FindValue(const char* pairs, const char* key, char* value, size_t size);

// Makes a world that came over the network fit to hand to the stock module, which trusts its input.
// Indices are brought into range, and an entity that has an absurd position is left out.
void MakeSafe(World* world);

#endif  // OPENARENA_WORLD_H
