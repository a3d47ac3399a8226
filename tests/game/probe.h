// What both probes share. A probe is a module that the tests put between the engine and the module
// that PROBED_MODULE names. It changes nothing, and writes a line of JSON to PROBE_LOG each frame.
#ifndef TESTS_GAME_PROBE_H
#define TESTS_GAME_PROBE_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline FILE* Log(void) {
  static FILE* file;
  if (!file) file = fopen(getenv("PROBE_LOG"), "w");
  return file;
}

// Seconds on the clock that Python's time.monotonic reads.
static inline double Clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline void LogVector(const char* name, const float v[3]) {
  fprintf(Log(), "\"%s\":[%.4f,%.4f,%.4f],", name, v[0], v[1], v[2]);
}

#endif  // TESTS_GAME_PROBE_H
