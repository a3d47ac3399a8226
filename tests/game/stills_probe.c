// Saves pictures for stills.py, and keeps every other frame from the renderer, which is where a
// client with no graphics card spends its time.
//
// Each line of the growing file STILLS_WANTED has a picture's number, the first and last game time
// that it may show in ms, and the clock at which the first is due.
#include <math.h>
#include <stdbool.h>

#include "engine.h"
#include "probe.h"
#include "wrapper.h"

enum { kMostWanted = 4096 };

// A replay shows the same game times again, but over so many seconds later.
static const double kClockSlack = 3;

static struct {
  int number, first_ms, last_ms;
  double clock;
  bool taken;
} wanted[kMostWanted];
static int wanted_count;
static bool looked, drawing;  // on this frame

static void ReadWanted(void) {
  static FILE* file;
  if (!file) file = fopen(getenv("STILLS_WANTED"), "r");
  clearerr(file);
  char line[128];
  while (wanted_count < kMostWanted && fgets(line, sizeof line, file)) {
    const int n = wanted_count;
    wanted_count += sscanf(line, "%d %d %d %lf", &wanted[n].number, &wanted[n].first_ms,
                           &wanted[n].last_ms, &wanted[n].clock) == 4;
  }
}

// The engine runs the command after this frame, and saves what the frame drew.
static bool TakeIfWanted(int time_ms) {
  for (int i = 0; i < wanted_count; ++i) {
    if (wanted[i].taken || time_ms < wanted[i].first_ms || time_ms > wanted[i].last_ms ||
        fabs(Clock() - wanted[i].clock) > kClockSlack) {
      continue;
    }
    char command[64];
    snprintf(command, sizeof command, "screenshotJPEG %d\n", wanted[i].number);
    engine(kClientRunCommand, command);
    fprintf(Log(), "{\"number\":%d,\"time\":%d}\n", wanted[i].number, time_ms);
    fflush(Log());
    wanted[i].taken = true;
    return true;
  }
  return false;
}

static intptr_t OnCallToEngine(intptr_t* call) {
  if (call[0] == kClientRenderScene && !looked) {
    looked = true;
    drawing = TakeIfWanted(((const SceneView*)call[1])->time_ms);
  }
  if (!drawing && (call[0] == kClientRenderScene || call[0] == kClientDrawImage)) return 0;
  return PassToEngine(call);
}

EXPORTED intptr_t vmMain(int command, int first, int second, int third) {
  if (command == kClientInit) LoadWrapped(getenv("PROBED_MODULE"), OnCallToEngine);
  ReadWanted();
  looked = drawing = false;
  return CallWrapped(command, first, second, third);
}
