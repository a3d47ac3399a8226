/* Calls the library wrongly, and as other versions' headers would. It prints one line a check. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "camdirector.h"

static void report(const char* what, bool succeeded) {
  printf("%s: %s\n", what, succeeded ? "ok" : camdirector_error());
}

static void call_wrongly(camdirector_client* game) {
  camdirector_options unsized = {0};
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  camdirector_transform transform = CAMDIRECTOR_INIT(camdirector_transform);
  report("no options", camdirector_open(NULL) != NULL);
  report("no size", camdirector_open(&unsized) != NULL);
  report("no session", camdirector_open(&options) != NULL);
  options.session = "s";
  options.role = 9;
  report("bad role", camdirector_open(&options) != NULL);
  report("no client", camdirector_poll(NULL));
  report("wrong role", camdirector_subscribe(game, "program", NULL) != 0);
  report("no data", camdirector_send_game_data(game, 0, NULL, 4, true));
  report("absurd count", camdirector_snapshot(game, 0, &transform, SIZE_MAX, NULL));
  report("after those", camdirector_poll(game) && camdirector_error()[0] == '\0');
}

static void call_as_other_versions(camdirector_client* game) {
  /* On the heap, so that the sanitiser sees any use past the end. */
  const size_t short_size = offsetof(camdirector_status, reason);
  void* older = calloc(1, short_size);
  memcpy(older, &short_size, sizeof(short_size));
  report("older struct", camdirector_get_status(game, older));
  free(older);

  struct {
    camdirector_transform known;
    double added[3];
  } newer[2] = {0};
  for (int i = 0; i < 2; ++i) {
    newer[i].known.size = sizeof(newer[i]);
    newer[i].known.id = 1 + (uint64_t)i;
    newer[i].known.position.x = 10 + i;
    camdirector_spawn(game, newer[i].known.id, NULL, NULL);
  }
  report("newer array", camdirector_snapshot(game, 0, &newer[0].known, 2, NULL));
}

int main(int argc, char** argv) {
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = CAMDIRECTOR_ROLE_PUBLISHER;
  options.server = argv[argc - 1];
  options.session = "s";
  camdirector_client* game = camdirector_open(&options);
  call_wrongly(game);
  call_as_other_versions(game);
  camdirector_end(game);
  report("flush", camdirector_flush(game, 100000));
  camdirector_close(game);
  camdirector_close(NULL);
  return 0;
}
