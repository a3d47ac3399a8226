// Plays frames that bots make too rarely to wait for, and counts the "flag_taken" events. It stands
// in for the game and for the C library, and exits with 0 if each count is right.
#include <assert.h>
#include <string.h>

#include "server/entities.h"

static PlayerState players[kMaxPlayers];
static ServerEntity server_entities[kMaxPlayers];
static const Game game = {.entities = (const char*)server_entities,
                          .entity_count = kMaxPlayers,
                          .entity_stride = sizeof(ServerEntity),
                          .players = (const char*)players,
                          .player_stride = sizeof(PlayerState)};
static World world = {.standings = {{.connected = 1}}, .present = {1}};
static Entities entities;
static int flags_taken;

bool camdirector_send_event(camdirector_client* client, const camdirector_event* event) {
  (void)client;
  flags_taken += strcmp(event->kind, "flag_taken") == 0 && event->subject == 1;
  return true;
}

bool camdirector_spawn(camdirector_client* client, uint64_t id, const camdirector_entity_info* info,
                       const int64_t* time_us) {
  (void)client, (void)id, (void)info, (void)time_us;
  return true;
}

bool camdirector_despawn(camdirector_client* client, uint64_t id, const int64_t* last_present_us) {
  (void)client, (void)id, (void)last_present_us;
  return true;
}

bool camdirector_snapshot(camdirector_client* client, int64_t time_us,
                          const camdirector_transform* transforms, size_t count,
                          const int64_t* complete_through_us) {
  (void)client, (void)time_us, (void)transforms, (void)count, (void)complete_through_us;
  return true;
}

// The game gives the player the flag before it tells the engine, and takes it away afterwards.
static void Take(void) {
  players[0].powerups[kPowerupRedFlag] = 1;
  NoteFlagCarriers(&entities, &game);
}

static void Drop(void) {
  NoteFlagCarriers(&entities, &game);
  players[0].powerups[kPowerupRedFlag] = 0;
}

static void EndFrame(int expected_flags_taken) {
  flags_taken = 0;
  PublishEntities(&entities, NULL, &game, &world);
  assert(flags_taken == expected_flags_taken);
}

int main(void) {
  EndFrame(0);
  Take();
  EndFrame(1);
  EndFrame(0);
  Drop();
  EndFrame(0);

  Take();
  Drop();
  EndFrame(1);
  EndFrame(0);
  return 0;
}
