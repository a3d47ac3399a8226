/* Streams a car that drives in a circle. Usage: publisher [HOST:PORT [SECONDS [CA_FILE]]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "camdirector.h"
#include "pace.h"

static const char config[] =
    "[[cameras]]\n"
    "name = 'behind'\n"
    "targets = { tags = ['car'] }\n"
    "chase = { distance = 6 }\n";

int main(int argc, char** argv) {
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = CAMDIRECTOR_ROLE_PUBLISHER;
  options.server = argc > 1 ? argv[1] : NULL;
  options.ca_file = argc > 3 ? argv[3] : NULL;
  options.session = "example";
  options.name = "my-game";
  options.config = config;
  camdirector_client* game = camdirector_open(&options);
  if (game == NULL) {
    fprintf(stderr, "%s\n", camdirector_error());
    return 1;
  }

  const char* tag = "car";
  camdirector_entity_info info = CAMDIRECTOR_INIT(camdirector_entity_info);
  info.name = "red";
  info.tags = &tag;
  info.tag_count = 1;
  camdirector_spawn(game, 1, &info, NULL);

  const int64_t length_us = (int64_t)(1e6 * (argc > 2 ? strtod(argv[2], NULL) : 30));
  for (int64_t time_us = 0; time_us <= length_us; time_us += 50000) { /* your game loop */
    const double angle = (double)time_us / 2e6;
    camdirector_transform car = CAMDIRECTOR_INIT(camdirector_transform);
    car.id = 1;
    car.position = (camdirector_vec3){20 * sin(angle), 0, 20 * cos(angle)};
    camdirector_snapshot(game, time_us, &car, 1, NULL);

    camdirector_reply reply = CAMDIRECTOR_INIT(camdirector_reply);
    camdirector_poll(game);
    while (camdirector_next_reply(game, &reply)) {
      if (reply.kind != CAMDIRECTOR_REPLY_DONE) fprintf(stderr, "%s\n", reply.message);
    }
    wait_ms(50);
  }

  camdirector_end(game);
  const bool delivered = camdirector_flush(game, 10000);
  camdirector_status status = CAMDIRECTOR_INIT(camdirector_status);
  if (!delivered && camdirector_get_status(game, &status)) fprintf(stderr, "%s\n", status.reason);
  camdirector_close(game);
  return delivered ? 0 : 1;
}
