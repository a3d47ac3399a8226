#include "client/stock_client.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/commands.h"
#include "client/scene.h"
#include "client/weapon.h"
#include "wrapper.h"

// The stock module draws what one player sees. This is that player, who is in no match.
enum { kViewer = kMaxPlayers - 1 };

enum { kScoreboardFadeMs = 200 };  // It stays on screen so long after its key is let go.

static struct {
  bool running;
  bool world_loaded, music_started;  // The engine has these until it drops the map.
  bool scoreboard_held;
  bool in_console_command;  // The words that it asks for are then the engine's.
  bool in_world_scene;      // It has yet to ask for this frame's scene to be drawn.
  bool scoreboard_shown;
  int first_world;   // of the playback, when it was started
  int32_t time_ms;   // last drawn
  int32_t retry_ms;  // after an error
  int32_t faded_ms;  // when the scoreboard has gone

  const Playback* playback;
  View view;
  Scene scene;
  MatchStrings strings;  // of the time shown
  World next;            // the last that it has been given, which may be ahead of the time shown
  Commands commands;
  jmp_buf on_error;
} stock;

static void DescribeViewer(const World* world, PlayerState* viewer) {
  viewer->number = kViewer;
  viewer->input_ms = INT32_MAX;  // With any input unanswered, it says that the connection is lost.
  viewer->mode = world->intermission ? kModeIntermission : kModeSpectator;
  viewer->health = 100;
  // A spectator is told on screen how to join, and a player sees their place on the scoreboard.
  viewer->team = world->intermission || stock.scoreboard_held ? kTeamSpectator : kTeamNone;
  // Beside the leader's score it shows the viewer's own, so that is made the runner-up's.
  viewer->score = (int32_t)strtol(StringAt(&world->strings, kStringSecondScore), NULL, 10);
  memcpy(viewer->position, stock.view.position, sizeof viewer->position);
}

static bool GetSnapshot(int number, Snapshot* snapshot) {
  const World* const world = WorldAt(stock.playback, number);
  if (!world) return false;
  stock.next = *world;
  memset(snapshot, 0, sizeof *snapshot);
  snapshot->time_ms = world->time_ms;
  snapshot->last_command = ListCommands(&stock.commands, &stock.strings, world);
  DescribeViewer(world, &snapshot->viewer);
  for (int i = 0; i < kMaxEntities && snapshot->entity_count < kMaxSnapshotEntities; ++i) {
    if (!world->present[i] || i == kViewer) continue;
    snapshot->entities[snapshot->entity_count++] = world->entities[i];
  }
  return true;
}

// A frame's first scene is the world's. Any others are heads on the scoreboard.
static bool TakeSceneCall(const intptr_t* call) {
  if (!stock.in_world_scene) return false;
  if (call[0] != kClientRenderScene) return KeepSceneCall(&stock.scene, call);
  stock.in_world_scene = false;
  stock.scene.stock_view = *(const SceneView*)call[1];
  DrawScene(&stock.scene, &stock.view);
  return true;
}

static intptr_t LoadModel(const intptr_t* call) {
  const intptr_t handle = PassToEngine(call);
  NoteModel((const char*)call[1], (int)handle);
  return handle;
}

static intptr_t OnCallToEngine(intptr_t* call) {
  if (TakeSceneCall(call)) return 0;
  switch (call[0]) {
    case kClientGetSnapshotNumber:
      *(int*)call[1] = stock.playback->end - 1;
      *(int*)call[2] = WorldAt(stock.playback, stock.playback->end - 1)->time_ms;
      return 0;
    case kClientGetSnapshot:
      return GetSnapshot((int)call[1], (Snapshot*)call[2]);
    case kClientGetCommand:
      stock.strings = stock.next.strings;  // It runs commands as their snapshot's time comes.
      SelectCommand(&stock.commands, &stock.next, (int)call[1]);
      return true;
    case kClientGetStrings:
      *(MatchStrings*)call[1] = stock.strings;
      return 0;
    case kClientCountWords:
      if (stock.in_console_command) break;
      return stock.commands.word_count;
    case kClientGetWord:
      if (stock.in_console_command) break;
      snprintf((char*)call[2], (size_t)(int)call[3], "%s",
               CommandWord(&stock.commands, (int)call[1]));
      return 0;

    case kClientLoadModel:
      return LoadModel(call);
    case kClientPlaceListener:
      call[2] = (intptr_t)stock.view.position;
      call[3] = (intptr_t)stock.view.axes;
      break;

    // It is started inside a frame, and again at each restart, on a map that is loaded already.
    case kClientUpdateScreen:
      return 0;
    case kClientLoadWorld:
      if (stock.world_loaded) return 0;
      stock.world_loaded = true;
      break;
    case kClientStartMusic:
      if (stock.music_started) return 0;
      stock.music_started = true;
      break;

    // For either of these the engine would leave the map, and show its menu.
    case kClientGetMapModel:
      if ((int)call[1] >= (int)engine(kClientCountMapModels)) return 0;
      break;
    case kClientError:
      if (stock.in_console_command) break;
      Say("the game cannot draw this: %s", (const char*)call[1]);
      longjmp(stock.on_error, 1);
  }
  return PassToEngine(call);
}

// The stock module cannot go back in time, so it starts afresh. It starts at the world that is due
// and not at the key, or it would play all the explosions since the key at once.
static void Start(const World* due) {
  char folder[1024], path[1100];
  engine(kClientGetSetting, "fs_basepath", folder, sizeof folder);
  snprintf(path, sizeof path, "%s/baseoa/%s", folder, MODULE_FILE);
  LoadWrapped(path, OnCallToEngine);
  memset(&stock.commands, 0, sizeof stock.commands);
  stock.strings = due->strings;
  stock.first_world = stock.playback->first;
  stock.time_ms = due->time_ms;
  stock.faded_ms = 0;
  CallWrapped(kClientInit, stock.playback->due_end - 2, 0, kViewer);
  if (stock.scoreboard_held) {
    SelectWord(&stock.commands, "+scores");
    CallWrapped(kClientConsoleCommand, 0, 0, 0);
  }
  engine(kClientRunCommand, "clear\n");  // The messages on screen are of another time.
  stock.running = true;
}

bool DrawWithStockClient(const Playback* playback, int64_t shown_us, const View* view) {
  const World* const due = WorldAt(playback, playback->due_end - 1);
  if (!due) return false;
  const bool restarted = playback->first != stock.first_world;
  if (!stock.running && !restarted && due->time_ms < stock.retry_ms) return false;
  stock.playback = playback;
  stock.view = *view;
  stock.scoreboard_shown = stock.scoreboard_held || due->intermission;
  if (setjmp(stock.on_error)) {
    stock.running = stock.in_world_scene = false;
    stock.retry_ms = stock.time_ms + 1000;
    return false;
  }
  if (!stock.running || restarted) Start(WorldAt(playback, playback->due_end - 1));
  const int32_t shown_ms = (int32_t)(shown_us / 1000);
  if (shown_ms > stock.time_ms) stock.time_ms = shown_ms;
  ClearScene(&stock.scene);
  stock.in_world_scene = true;
  CallWrapped(kClientDrawFrame, stock.time_ms, 0, true);  // As for a demo: it predicts nothing.
  const bool drew_world = !stock.in_world_scene;
  stock.in_world_scene = false;
  return drew_world;
}

void DrawAgain(const View* view) { DrawScene(&stock.scene, view); }

bool IsScoreboardShown(void) { return stock.scoreboard_shown || stock.time_ms < stock.faded_ms; }

bool RunStockClientCommand(void) {
  char name[16];
  engine(kClientGetWord, 0, name, sizeof name);
  if (strcmp(name, "+scores") == 0) stock.scoreboard_held = true;
  if (strcmp(name, "-scores") == 0 && stock.scoreboard_held) {
    stock.scoreboard_held = false;
    stock.faded_ms = stock.time_ms + kScoreboardFadeMs;
  }
  if (!stock.running) return false;
  stock.in_console_command = true;
  const bool taken = (int)CallWrapped(kClientConsoleCommand, 0, 0, 0);
  stock.in_console_command = false;
  return taken;
}

// The stock module holds nothing but its own memory, so it needs no call to shut it down.
void CloseStockClient(void) { memset(&stock, 0, sizeof stock); }
