/* Prints the program camera of the example publisher. Usage: spectator [HOST:PORT [CA_FILE]] */
#include <stdio.h>

#include "camdirector.h"
#include "pace.h"

static void draw(camdirector_client* spectator) {
  camdirector_reply reply = CAMDIRECTOR_INIT(camdirector_reply);
  camdirector_poll(spectator);
  while (camdirector_next_reply(spectator, &reply)) {
    if (reply.kind != CAMDIRECTOR_REPLY_DONE) fprintf(stderr, "%s\n", reply.message);
  }
  camdirector_frame shot = CAMDIRECTOR_INIT(camdirector_frame);
  if (camdirector_sample(spectator, "program", NULL, &shot)) {
    printf("filming %s from %.2f %.2f %.2f, fov %.1f\n", shot.subject_name, shot.position.x,
           shot.position.y, shot.position.z, shot.fov);
  }
}

int main(int argc, char** argv) {
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  options.server = argc > 1 ? argv[1] : NULL;
  options.ca_file = argc > 2 ? argv[2] : NULL;
  options.session = "example";
  camdirector_client* spectator = camdirector_open(&options);
  if (spectator == NULL) {
    fprintf(stderr, "%s\n", camdirector_error());
    return 1;
  }
  camdirector_subscribe(spectator, "program", NULL);

  const bool subscribed = camdirector_flush(spectator, 10000);
  if (subscribed) fprintf(stderr, "waiting for the game\n");
  fflush(stderr);
  camdirector_status status = CAMDIRECTOR_INIT(camdirector_status);
  while (camdirector_get_status(spectator, &status) && subscribed && /* your render loop */
         status.link != CAMDIRECTOR_LINK_ENDED && status.link != CAMDIRECTOR_LINK_FAILED) {
    draw(spectator);
    wait_ms(100);
  }

  const bool ended = status.link == CAMDIRECTOR_LINK_ENDED;
  if (!ended) fprintf(stderr, "%s\n", status.reason);
  camdirector_close(spectator);
  return ended ? 0 : 1;
}
