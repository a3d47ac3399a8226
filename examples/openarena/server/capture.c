#include "server/capture.h"

#include <string.h>

#include "wrapper.h"

void CaptureAnnouncement(Capture* capture, const char* command) {
  const size_t bytes = strlen(command) + 1;
  if (capture->announced_bytes + bytes >= sizeof capture->announcements) return;
  memcpy(capture->announcements + capture->announced_bytes, command, bytes);
  capture->announced_bytes += bytes;
}

static void CaptureStrings(MatchStrings* strings) {
  char text[8192];
  strings->used = 1;
  for (int i = 0; i < kStringCount; ++i) {
    if (i == kStringFileChecksums) continue;  // It is long, and only the engine reads it.
    engine(kServerGetString, i, text, sizeof text);
    const size_t bytes = strlen(text) + 1;
    if (bytes == 1 || (size_t)strings->used + bytes > sizeof strings->text) continue;
    strings->starts[i] = strings->used;
    memcpy(strings->text + strings->used, text, bytes);
    strings->used += (int32_t)bytes;
  }
}

static void CaptureStandings(Capture* capture, const Game* game) {
  World* const world = &capture->world;
  for (int i = 0; i < kMaxPlayers; ++i) {
    if (!*StringAt(&world->strings, kStringFirstPlayer + i)) {
      capture->joined_ms[i] = world->time_ms;
      continue;
    }
    const PlayerState* const player = PlayerAt(game, i);
    world->standings[i] = (Standing){.connected = 1,
                                     .score = player->score,
                                     .ping = player->ping,
                                     .minutes = (world->time_ms - capture->joined_ms[i]) / 60000};
    if (player->mode == kModeIntermission) world->intermission = 1;
  }
}

void CaptureFrame(Capture* capture, const Game* game, int32_t time_ms) {
  World* const world = &capture->world;
  memset(world, 0, sizeof *world);
  world->time_ms = time_ms;
  memcpy(world->announcements, capture->announcements, capture->announced_bytes);
  capture->announced_bytes = 0;
  CaptureStrings(&world->strings);
  CaptureStandings(capture, game);

  // A camera may be anywhere, so no entity is left out for being out of sight.
  for (int i = 0; i < game->entity_count; ++i) {
    const ServerEntity* const entity = EntityAt(game, i);
    if (!entity->in_world || entity->audience & (kSendToNobody | kSendToSome | kSendToOne))
      continue;
    world->present[i] = 1;
    world->entities[i] = entity->state;
  }
}
