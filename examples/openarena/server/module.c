// The game server's module. It runs the stock one unchanged, and publishes each of its frames.
// The engine unloads it at each map, but it is linked to stay in memory, and so stays connected.
#include <camdirector.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "connection.h"
#include "delta.h"
#include "server/capture.h"
#include "server/entities.h"
#include "server/level.h"
#include "wrapper.h"

// Keys are large, but a spectator who joins, and each replay, has to decode all since the last.
enum { kKeyIntervalMs = 2000 };

// The engine runs so many frames at once as a map starts, to let it settle, and sends them to no
// client. If they were published, the new map would be due on air before the last one had ended.
enum { kSettlingFrames = 4 };

static camdirector_client* client;
static DeltaEncoder* encoder;
static Game game;
static Capture capture;
static Entities entities;
static int32_t next_key_ms;
static int frames_to_skip;

static intptr_t OnCallToEngine(intptr_t* call) {
  if (call[0] == kServerLocateWorld) {
    game = (Game){.entities = (const char*)call[1],
                  .entity_count = (int)call[2],
                  .entity_stride = (int)call[3],
                  .players = (const char*)call[4],
                  .player_stride = (int)call[5]};
  } else if (call[0] == kServerSendCommand && (int)call[1] == -1) {
    CaptureAnnouncement(&capture, (const char*)call[2]);
  } else if (call[0] == kServerSetString && (int)call[1] == kStringFlagStates) {
    NoteFlagCarriers(&entities, &game);
  }
  return PassToEngine(call);
}

// The engine shuts a module down in the same way for a new map as for good.
static void EndMatch(void) {
  camdirector_end(client);
  camdirector_flush(client, 2000);
  camdirector_close(client);
}

static void SendLevel(const char* map) {
  char path[2 * kMaxPath];
  snprintf(path, sizeof path, "maps/%s.bsp", map);
  int file = 0;
  const int bytes = (int)engine(kServerOpenFile, path, &file, 0);
  void* const contents = bytes > 0 ? malloc((size_t)bytes) : NULL;
  if (contents) engine(kServerReadFile, contents, bytes, file);
  if (file) engine(kServerCloseFile, file);
  if (!contents || !PublishLevel(client, contents, (size_t)bytes)) {
    Say("cannot read %s, so the cameras do not know its walls", path);
  }
  free(contents);
}

static void StartMap(void) {
  if (!client) {
    encoder = NewDeltaEncoder(sizeof(World));
    if (!encoder) abort();
    client = Connect(CAMDIRECTOR_ROLE_PUBLISHER);
    atexit(EndMatch);
  }
  char map[kMaxPath];
  engine(kServerGetSetting, "mapname", map, sizeof map);
  DespawnEntities(&entities, client);
  camdirector_start_epoch(client, map);  // The last map still airs to its end.
  SendLevel(map);
  memset(&capture, 0, sizeof capture);
  next_key_ms = 0;
  frames_to_skip = kSettlingFrames;
}

static void PublishFrame(int32_t time_ms) {
  if (frames_to_skip > 0) {
    --frames_to_skip;
    return;
  }
  Poll(client);
  CaptureFrame(&capture, &game, time_ms);
  const bool key = time_ms >= next_key_ms;
  if (key) next_key_ms = time_ms + kKeyIntervalMs;
  size_t bytes;
  const void* const data = EncodeDelta(encoder, &capture.world, key, &bytes);
  camdirector_send_game_data(client, (int64_t)time_ms * 1000, data, bytes, key);
  PublishEntities(&entities, client, &game, &capture.world);
}

static void LoadStockModule(void) {
  char folder[1024], path[1100];
  engine(kServerGetSetting, "fs_basepath", folder, sizeof folder);
  snprintf(path, sizeof path, "%s/baseoa/%s", folder, MODULE_FILE);
  LoadWrapped(path, OnCallToEngine);
}

EXPORTED intptr_t vmMain(int command, int first, int second, int third) {
  if (command == kServerInit) {
    LoadStockModule();
    StartMap();
  }
  const intptr_t result = CallWrapped(command, first, second, third);
  if (command == kServerRunFrame) PublishFrame(first);
  return result;
}
