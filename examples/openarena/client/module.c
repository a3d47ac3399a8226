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
static char feed[kMaxPath + 1], inset[kMaxPath + 1];
static Playback playback;
static Display display;
static bool changing_map;

// Feeds are named by settings, so the console's "set camdirector_feed player-2" changes one.
static void FollowFeedSettings(void) {
  char wanted[sizeof feed], wanted_inset[sizeof inset];
  engine(kClientGetSetting, "camdirector_feed", wanted, sizeof wanted);
  engine(kClientGetSetting, "camdirector_inset", wanted_inset, sizeof wanted_inset);
  if (!*wanted) strcpy(wanted, "program");
  if (strcmp(wanted_inset, wanted) == 0) *wanted_inset = '\0';
  const bool new_feed = strcmp(wanted, feed) != 0, new_inset = strcmp(wanted_inset, inset) != 0;
  if (new_feed && *feed) camdirector_unsubscribe(client, feed);
  if (new_inset && *inset) camdirector_unsubscribe(client, inset);
  strcpy(feed, wanted);
  strcpy(inset, wanted_inset);

  // The inset shows the same time as the main feed, so it needs no game data of its own.
  camdirector_extras extras = CAMDIRECTOR_INIT(camdirector_extras);
  extras.game_data = true;
  if (new_feed && !camdirector_subscribe(client, feed, &extras)) Say("%s", camdirector_error());
  if (new_inset && *inset && !camdirector_subscribe(client, inset, NULL)) {
    Say("%s", camdirector_error());
  }
}

static bool IsSwapped(void) {
  char value[16];
  engine(kClientGetSetting, "camdirector_swap", value, sizeof value);
  return strtol(value, NULL, 10) != 0;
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

// The inset at the instant of the main feed's sample. False unless both show the same world.
static bool SampleInset(const camdirector_frame* main_sample, camdirector_frame* sample) {
  return *inset && !main_sample->replaying &&
         camdirector_sample(client, inset, &main_sample->time_us, sample) && !sample->replaying &&
         sample->epoch == main_sample->epoch;
}

// Draws the main feed, and the inset in a corner while it is worth showing. When they are swapped,
// the inset fills the window and the main feed stays in the corner.
static bool DrawViews(const camdirector_frame* sample) {
  View views[2] = {ViewOfSample(client, *sample, WholeWindow(&display))};
  camdirector_frame inset_sample = CAMDIRECTOR_INIT(camdirector_frame);
  const bool swapped = IsSwapped();
  const bool both = SampleInset(sample, &inset_sample) && (inset_sample.worth_showing || swapped);
  if (both) views[1] = ViewOfSample(client, inset_sample, WholeWindow(&display));
  View *const large = &views[both && swapped], *const small = &views[!(both && swapped)];

  if (!DrawWithStockClient(&playback, sample->shown_us, large)) return false;
  DrawCaptions(large);
  if (both && !IsScoreboardShown()) {
    small->area = Corner(&display);
    DrawAgain(small);
    DrawInsetCaptions(small);
  }
  return true;
}

// Returns why there is no picture, or NULL if it drew one.
static const char* DrawFeed(void) {
  FollowFeedSettings();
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
  return HasWorldOn(map) && DrawViews(&sample) ? NULL : "Waiting for the game's data";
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
