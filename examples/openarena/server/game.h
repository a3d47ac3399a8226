// The stock server module's entities and players, which it shows to the engine as two arrays.
#ifndef OPENARENA_SERVER_GAME_H
#define OPENARENA_SERVER_GAME_H

#include "engine.h"

typedef struct {
  const char* entities;
  int entity_count, entity_stride;  // the stride is in bytes
  const char* players;
  int player_stride;
} Game;

static inline const ServerEntity* EntityAt(const Game* game, int number) {
  return (const ServerEntity*)(game->entities + number * game->entity_stride);
}

static inline const PlayerState* PlayerAt(const Game* game, int number) {
  return (const PlayerState*)(game->players + number * game->player_stride);
}

#endif  // OPENARENA_SERVER_GAME_H
