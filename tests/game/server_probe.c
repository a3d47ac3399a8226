// Logs what the game server had on each frame, from the players' own states and the game's log,
// which the example's game data does not use for positions or kills. It also traces lines.
#include <string.h>

#include "engine.h"
#include "probe.h"
#include "world.h"
#include "wrapper.h"

enum { kServerConsoleCommand = 9, kServerGetWord = 9, kServerTrace = 24 };

static const char* players;
static int player_stride;
static char kills[4096];

static intptr_t OnCallToEngine(intptr_t* call) {
  int killer, victim;
  if (call[0] == kServerLocateWorld) {
    players = (const char*)call[4];
    player_stride = (int)call[5];
  } else if (call[0] == kServerPrint &&
             sscanf((const char*)call[1], "Kill: %d %d", &killer, &victim) == 2) {
    const size_t length = strlen(kills);
    snprintf(kills + length, sizeof kills - length, "%s[%d,%d]", length ? "," : "", killer, victim);
  }
  return PassToEngine(call);
}

static void LogPlayer(int number, const char* info) {
  const PlayerState* const player = (const PlayerState*)(players + number * player_stride);
  char name[64], model[64];
  FindValue(info, "n", name, sizeof name);
  FindValue(info, "model", model, sizeof model);
  fprintf(Log(), "{\"number\":%d,\"name\":\"%s\",\"model\":\"%s\",", number, name, model);
  LogVector("position", player->position);
  LogVector("velocity", player->velocity);
  fprintf(Log(), "\"pitch\":%f,\"yaw\":%f,\"eye\":%d,", player->pitch, player->yaw,
          player->eye_above_position);
  fprintf(Log(), "\"alive\":%d,\"teleport\":%d,\"score\":%d,\"captures\":%d}",
          player->mode == kModeAlive && player->health > 0, player->flags & kFlagTeleportToggle,
          player->score, player->captures);
}

static void LogFrame(int time_ms) {
  char map[kMaxPath], first[16], second[16], info[1024];
  engine(kServerGetSetting, "mapname", map, sizeof map);
  engine(kServerGetString, kStringFirstScore, first, sizeof first);
  engine(kServerGetString, kStringSecondScore, second, sizeof second);
  fprintf(Log(), "{\"clock\":%f,\"map\":\"%s\",\"time\":%d,\"scores\":[%d,%d],\"kills\":[%s],",
          Clock(), map, time_ms, atoi(first), atoi(second), kills);
  kills[0] = '\0';
  fputs("\"players\":[", Log());
  for (int i = 0, count = 0; i < kMaxPlayers; ++i) {
    engine(kServerGetString, kStringFirstPlayer + i, info, sizeof info);
    if (!*info) continue;
    if (count++) fputc(',', Log());
    LogPlayer(i, info);
  }
  fputs("]}\n", Log());
  fflush(Log());
}

// Reads six numbers a line from PROBE_LINES, and logs for each whether the engine finds it clear.
static void TraceLines(void) {
  FILE* const lines = fopen(getenv("PROBE_LINES"), "r");
  float from[3], to[3];
  fputs("{\"clear\":\"", Log());
  while (fscanf(lines, "%f %f %f %f %f %f", from, from + 1, from + 2, to, to + 1, to + 2) == 6) {
    struct {
      int32_t all_in_solid, starts_in_solid;
      float share;
      int32_t unused[11];
    } result;
    engine(kServerTrace, &result, from, NULL, NULL, to, kMaxEntities - 1, kContentsSolid);
    fputc(result.share == 1 && !result.starts_in_solid ? '1' : '0', Log());
  }
  fputs("\"}\n", Log());
  fflush(Log());
  fclose(lines);
}

EXPORTED intptr_t vmMain(int command, int first, int second, int third) {
  if (command == kServerInit) {
    LoadWrapped(getenv("PROBED_MODULE"), OnCallToEngine);
    kills[0] = '\0';  // The game logs one for each bot that was removed after the last frame.
  }
  if (command == kServerConsoleCommand) {
    char name[16];
    engine(kServerGetWord, 0, name, sizeof name);
    if (strcmp(name, "trace_lines") == 0) {
      TraceLines();
      return 1;
    }
  }
  const intptr_t result = CallWrapped(command, first, second, third);
  if (command == kServerRunFrame) LogFrame(first);
  return result;
}
