#include "server/entities.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { kFeetBelowPosition = 24 };

static const struct {
  const char* name;
  int item, powerup;
} kFlags[kFlagCount] = {{"red flag", kItemRedFlag, kPowerupRedFlag},
                        {"blue flag", kItemBlueFlag, kPowerupBlueFlag},
                        {"white flag", kItemWhiteFlag, kPowerupWhiteFlag}};

// What the functions below share while one frame is published.
typedef struct {
  Entities* entities;
  camdirector_client* client;
  const Game* game;
  const World* world;
  int64_t time_us;
} Publishing;

static uint64_t IdOf(int number) { return (uint64_t)number + 1; }

static bool IsPlaying(const Publishing* frame, int number) {
  if (number < 0 || number >= kMaxPlayers || !frame->world->standings[number].connected) {
    return false;
  }
  const PlayerState* const player = PlayerAt(frame->game, number);
  return frame->world->present[number] && player->team != kTeamSpectator &&
         (player->mode == kModeAlive || player->mode == kModeDead);
}

static bool CarriesFlag(const PlayerState* player) {
  return player->powerups[kPowerupRedFlag] || player->powerups[kPowerupBlueFlag] ||
         player->powerups[kPowerupWhiteFlag];
}

// The director takes a subject to stand on its position.
static camdirector_vec3 Feet(const float position[3]) {
  return (camdirector_vec3){position[0], position[1], position[2] - kFeetBelowPosition};
}

// A turn by the yaw about Z, after one by the pitch about Y.
static camdirector_quat Turn(double pitch_degrees, double yaw_degrees) {
  const double half_radians = 3.14159265358979323846 / 360;
  const double pitch = pitch_degrees * half_radians, yaw = yaw_degrees * half_radians;
  return (camdirector_quat){-sin(yaw) * sin(pitch), cos(yaw) * sin(pitch), sin(yaw) * cos(pitch),
                            cos(yaw) * cos(pitch)};
}

// Keeps printable ASCII, without the game's colour codes such as ^1.
static void PlainName(const World* world, int number, char* name, size_t size) {
  FindValue(StringAt(&world->strings, kStringFirstPlayer + number), "n", name, size);
  char* out = name;
  for (const char* in = name; *in; ++in) {
    if (in[0] == '^' && in[1]) {
      ++in;
    } else if (*in >= ' ' && *in <= '~') {
      *out++ = *in;
    }
  }
  *out = '\0';
}

// Adds an entity to this frame's snapshot, and describes it if it is new or has changed.
static camdirector_transform* Place(Publishing* frame, uint64_t id,
                                    const camdirector_entity_info* info, camdirector_vec3 position,
                                    int32_t continuity) {
  Entities* const entities = frame->entities;
  PublishedEntity* const entity = &entities->by_id[id];
  char description[sizeof entity->description];
  snprintf(description, sizeof description, "%s|%.0f|%.0f", info->name, info->height,
           info->eye_height);
  for (size_t i = 0; i < info->tag_count; ++i) {
    const size_t length = strlen(description);
    snprintf(description + length, sizeof description - length, "|%s", info->tags[i]);
  }
  if (!entity->spawned || strcmp(description, entity->description) != 0) {
    camdirector_spawn(frame->client, id, info, &frame->time_us);
    memcpy(entity->description, description, sizeof description);
  }

  camdirector_transform* const transform = &entities->transforms[entities->transform_count++];
  *transform = CAMDIRECTOR_INIT(camdirector_transform);
  transform->id = id;
  transform->position = position;
  transform->teleported = entity->spawned && continuity != entity->continuity;
  entity->continuity = continuity;
  entity->spawned = entity->in_frame = true;
  return transform;
}

static void PlacePlayer(Publishing* frame, int number) {
  const PlayerState* const player = PlayerAt(frame->game, number);
  char name[40];
  PlainName(frame->world, number, name, sizeof name);
  const char* tags[3] = {"player"};
  camdirector_entity_info info = CAMDIRECTOR_INIT(camdirector_entity_info);
  info.name = name;
  info.tags = tags;
  info.tag_count = 1;
  if (player->team != kTeamNone) tags[info.tag_count++] = player->team == kTeamRed ? "red" : "blue";
  if (CarriesFlag(player)) tags[info.tag_count++] = "carrier";
  // Both are lower for a player who crouches, and lower again for one who is dead.
  info.height = kFeetBelowPosition + EntityAt(frame->game, number)->high[2];
  info.eye_height = kFeetBelowPosition + player->eye_above_position;

  camdirector_transform* const transform = Place(frame, IdOf(number), &info, Feet(player->position),
                                                 player->flags & kFlagTeleportToggle);
  transform->has_rotation = true;
  transform->rotation = Turn(0, player->yaw);  // The body stays upright.
  transform->aim = Turn(player->pitch, player->yaw);
}

// The number of the player who carries a flag, or else of the item that it is. -1 if there is none.
static int FindFlag(const Publishing* frame, int flag) {
  for (int i = 0; i < frame->game->entity_count; ++i) {
    const EntityState* const entity = &frame->world->entities[i];
    if (IsPlaying(frame, i) ? PlayerAt(frame->game, i)->powerups[kFlags[flag].powerup] != 0
                            : entity->kind == kEntityItem && entity->model == kFlags[flag].item) {
      return i;
    }
  }
  return -1;
}

static void PlaceFlag(Publishing* frame, int flag) {
  const int holder = FindFlag(frame, flag);
  if (holder < 0) return;
  const char* const tag = "flag";
  camdirector_entity_info info = CAMDIRECTOR_INIT(camdirector_entity_info);
  info.name = kFlags[flag].name;
  info.tags = &tag;
  info.tag_count = 1;
  const ServerEntity* const entity = EntityAt(frame->game, holder);
  Place(frame, (uint64_t)(kFirstFlagId + flag), &info, Feet(entity->position),
        holder * 2 * kFlagTeleportToggle + (entity->state.flags & kFlagTeleportToggle));
}

// Doors and lifts are walls that move. A part of the map that never slides has a duration of 1 ms,
// and its box may well have a room inside it.
static void PlaceIfDoor(Publishing* frame, int number) {
  const ServerEntity* const entity = EntityAt(frame->game, number);
  if (frame->world->entities[number].kind != kEntityMover || !entity->is_map_model ||
      !(entity->contents & kContentsSolid) || entity->state.position.duration_ms <= 1) {
    return;
  }
  const float *low = entity->low, *high = entity->high, *at = entity->position;
  camdirector_entity_info info = CAMDIRECTOR_INIT(camdirector_entity_info);
  info.name = "door";
  info.has_box = true;
  info.box = (camdirector_vec3){high[0] - low[0], high[1] - low[1], high[2] - low[2]};
  const camdirector_vec3 middle = {at[0] + (low[0] + high[0]) / 2, at[1] + (low[1] + high[1]) / 2,
                                   at[2] + (low[2] + high[2]) / 2};
  camdirector_transform* const transform = Place(frame, IdOf(number), &info, middle, 0);
  transform->has_rotation = true;
  transform->rotation.w = 1;
}

static void SendEvent(const Publishing* frame, const char* kind, double importance,
                      uint64_t subject, uint64_t object) {
  camdirector_event event = CAMDIRECTOR_INIT(camdirector_event);
  event.time_us = frame->time_us;
  event.kind = kind;
  event.importance = importance;
  event.subject = subject;
  event.object = object;
  camdirector_send_event(frame->client, &event);
}

// The game tells of a kill with an entity that lasts for some frames.
static void SendKills(Publishing* frame) {
  for (int i = 0; i < kMaxEntities; ++i) {
    const EntityState* const entity = &frame->world->entities[i];
    const bool is_new = entity->kind == kEntityKill && !frame->entities->is_kill[i];
    frame->entities->is_kill[i] = entity->kind == kEntityKill;
    const int victim = entity->other, killer = entity->second_other;
    if (!is_new || !IsPlaying(frame, victim)) continue;
    if (killer != victim && IsPlaying(frame, killer)) {
      SendEvent(frame, "kill", 0.8, IdOf(killer), IdOf(victim));
    } else {
      SendEvent(frame, "suicide", 0.4, IdOf(victim), 0);
    }
  }
}

// The game has no events for these that name the players, so they are read from what has changed.
static void SendHitsAndCaptures(const Publishing* frame, int number) {
  const PlayerState* const before = frame->entities->players;
  const PlayerState* const player = PlayerAt(frame->game, number);
  const int attacker = player->last_attacker;
  if (player->health < before[number].health && attacker != number && IsPlaying(frame, attacker) &&
      PlayerAt(frame->game, attacker)->hits > before[attacker].hits) {
    SendEvent(frame, "hit", 0.1, IdOf(attacker), IdOf(number));
  }
  if (frame->entities->took_flag[number]) SendEvent(frame, "flag_taken", 0.6, IdOf(number), 0);
  if (player->captures > before[number].captures) SendEvent(frame, "capture", 1, IdOf(number), 0);
}

void NoteFlagCarriers(Entities* entities, const Game* game) {
  for (int i = 0; i < kMaxPlayers; ++i) {
    entities->took_flag[i] |= CarriesFlag(PlayerAt(game, i)) && !CarriesFlag(&entities->players[i]);
  }
}

void PublishEntities(Entities* entities, camdirector_client* client, const Game* game,
                     const World* world) {
  Publishing frame = {entities, client, game, world, (int64_t)world->time_ms * 1000};
  entities->transform_count = 0;
  for (int i = 0; i < kMaxPlayers; ++i) {
    if (!IsPlaying(&frame, i)) continue;
    const bool was_playing = entities->by_id[IdOf(i)].spawned;
    PlacePlayer(&frame, i);
    if (was_playing) SendHitsAndCaptures(&frame, i);
  }
  for (int i = 0; i < kMaxPlayers; ++i) {
    if (IsPlaying(&frame, i)) entities->players[i] = *PlayerAt(game, i);
    entities->took_flag[i] = false;
  }
  for (int i = 0; i < kFlagCount; ++i) PlaceFlag(&frame, i);
  for (int i = kMaxPlayers; i < game->entity_count; ++i) PlaceIfDoor(&frame, i);
  SendKills(&frame);

  for (uint64_t id = 1; id < kIdEnd; ++id) {
    PublishedEntity* const entity = &entities->by_id[id];
    if (entity->spawned && !entity->in_frame) camdirector_despawn(client, id, NULL);
    entity->spawned = entity->in_frame;
    entity->in_frame = false;
  }
  camdirector_snapshot(client, frame.time_us, entities->transforms, entities->transform_count,
                       NULL);
}

void DespawnEntities(Entities* entities, camdirector_client* client) {
  for (uint64_t id = 1; id < kIdEnd; ++id) {
    if (entities->by_id[id].spawned) camdirector_despawn(client, id, NULL);
  }
  memset(entities, 0, sizeof *entities);
}
