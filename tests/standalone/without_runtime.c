/* Publishes one second to SERVER, and needs no library but camdirector's. */
#include "camdirector.h"

int _fltused; /* Microsoft's ABI wants this from the C runtime in code that has floats. */

__declspec(dllimport) void ExitProcess(unsigned status);

static camdirector_options options = {.size = sizeof(options),
                                      .role = CAMDIRECTOR_ROLE_PUBLISHER,
                                      .server = SERVER,
                                      .session = "s",
                                      .unpaced = true};
static camdirector_entity_info info = {.size = sizeof(info), .name = "red"};
static camdirector_transform car = {.size = sizeof(car), .id = 1};

void start(void) {
  camdirector_client* game = camdirector_open(&options);
  bool sent = camdirector_spawn(game, 1, &info, NULL);
  for (int64_t time_us = 0; time_us <= 1000000; time_us += 100000) {
    car.position.x += 0.5;
    sent = sent && camdirector_snapshot(game, time_us, &car, 1, NULL);
  }
  ExitProcess(sent && camdirector_end(game) && camdirector_flush(game, 100000) ? 0 : 1);
}
