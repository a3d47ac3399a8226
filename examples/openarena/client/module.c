// The spectator's module. It draws a feed from camdirector, and has no link to the game server.
//
// The engine runs a client module only inside a match, so each map is loaded as an empty match on
// this machine, whose snapshots are never read. The engine unloads the module at each map, but it
// is linked to stay in memory, and so stays connected.
#include <camdirector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/captions.h"
#include "client/playback.h"
#include "client/stock_client.h"
#include "connection.h"
#include "wrapper.h"

static camdirector_client* client;
static char feed[kMaxPath + 1];
static Playback playback;
static Display display;
static bool changing_map;

// The console's "set camdirector_feed player-2" changes the feed.
static void FollowFeedSetting(void) {
  char wanted[sizeof feed];
  engine(kClientGetSetting, "camdirector_feed", wanted, sizeof wanted);
  if (!*wanted) strcpy(wanted, "program");
  if (strcmp(wanted, feed) == 0) return;
  if (*feed) camdirector_unsubscribe(client, feed);
  strcpy(feed, wanted);
  camdirector_extras extras = CAMDIRECTOR_INIT(camdirector_extras);
  extras.game_data = true;
  if (!camdirector_subscribe(client, feed, &extras)) Say("%s", camdirector_error());
}

// The name goes into a console command, so it may hold nothing that ends one.
static bool HasMap(const char* map) {
  const char* const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  char path[kMaxPath];
  return strspn(map, allowed) == strlen(map) &&
         snprintf(path, sizeof path, "maps/%s.bsp", map) < (int)sizeof path &&
         (int)engine(kClientOpenFile, path, NULL, 0) > 0;
}

static bool IsLoaded(const char* map) {
  char loaded[kMaxPath];
  engine(kClientGetSetting, "mapname", loaded, sizeof loaded);
  return strcmp(map, loaded) == 0;
}

static void Load(const char* map) {
  if (changing_map) return;
  char command[2 * kMaxPath];
  snprintf(command, sizeof command, "devmap %s\n", map);
  engine(kClientRunCommand, command);
  changing_map = true;
}

static bool HasWorldOn(const char* map) {
  const World* const world = WorldAt(&playback, playback.due_end - 1);
  if (!world) return false;
  char named[kMaxPath];
  FindValue(StringAt(&world->strings, kStringServerInfo), "mapname", named, sizeof named);
  return strcmp(map, named) == 0;
}

// Returns why there is no picture, or NULL if it drew one.
static const char* DrawFeed(void) {
  FollowFeedSetting();
  const camdirector_status status = Poll(client);
  if (status.link == CAMDIRECTOR_LINK_FAILED) return status.reason;

  camdirector_frame sample = CAMDIRECTOR_INIT(camdirector_frame);
  const bool sampled = camdirector_sample(client, feed, NULL, &sample);
  // Samples run a little behind, so the last frames are still to be drawn when the session ends.
  if (status.link == CAMDIRECTOR_LINK_ENDED && (!sampled || sample.margin_us <= 0)) {
    return "The match is over";
  }
  if (!sampled) return "Waiting for the match to air";
  AdvancePlayback(&playback, client);

  // The label changes as the next map comes to air, so the last one is drawn to its end.
  const char* const map = sample.epoch_label;
  if (!IsLoaded(map)) {
    if (!HasMap(map)) return "This map is not installed";
    Load(map);
    return "Loading the map";
  }
  const float aspect = (float)display.width / (float)display.height;
  camdirector_fit_to_aspect(client, aspect, &sample);
  if (!HasWorldOn(map) || !DrawWithStockClient(&playback, &sample, aspect)) {
    return "Waiting for the game's data";
  }
  DrawCaptions(&display, &sample);
  return NULL;
}

static void Open(void) {
  if (!client) {
    playback.decoder = NewDeltaDecoder(sizeof(World));
    if (!playback.decoder) abort();
    client = Connect(CAMDIRECTOR_ROLE_SPECTATOR);
  }
  engine(kClientGetDisplay, &display);
  changing_map = false;
}

EXPORTED intptr_t vmMain(int command) {
  if (command == kClientInit) Open();
  if (command == kClientShutdown) CloseStockClient();
  if (command == kClientConsoleCommand) return RunStockClientCommand();
  if (command == kClientDrawFrame) {
    const char* const notice = DrawFeed();
    if (notice) DrawNotice(&display, notice);
  }
  return 0;
}
