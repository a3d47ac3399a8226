// Tells camdirector whom there is to film and what they do: players, flags and doors, and kills,
// hits and captures. The director plans from these, and never reads the game's data.
#ifndef OPENARENA_SERVER_ENTITIES_H
#define OPENARENA_SERVER_ENTITIES_H

#include <camdirector.h>

#include "server/game.h"
#include "world.h"

// An id is the game's number for the entity plus 1. A flag's number changes as it is carried and
// dropped, so the flags have ids of their own after those.
enum { kFlagCount = 3, kFirstFlagId = kMaxEntities + 1, kIdEnd = kFirstFlagId + kFlagCount };

typedef struct {
  bool spawned, in_frame;
  char description[96];  // its name, heights and tags, as last sent
  int32_t continuity;    // changes when it jumps
} PublishedEntity;

// What has been sent, and what the last frame had. It starts as zeros.
typedef struct {
  PublishedEntity by_id[kIdEnd];
  PlayerState players[kMaxPlayers];
  bool took_flag[kMaxPlayers];  // since the last frame
  bool is_kill[kMaxEntities];
  camdirector_transform transforms[kIdEnd];
  size_t transform_count;
} Entities;

// Call it as soon as a flag changes hands. A player can take a flag and die in one frame, and the
// end of that frame shows no sign of it.
void NoteFlagCarriers(Entities* entities, const Game* game);

// Sends one frame's events and snapshot.
void PublishEntities(Entities* entities, camdirector_client* client, const Game* game,
                     const World* world);

// Entities would otherwise live on into the next map.
void DespawnEntities(Entities* entities, camdirector_client* client);

#endif  // OPENARENA_SERVER_ENTITIES_H
