/* A game module that publishes one step each time that it is loaded. */
#include "camdirector.h"

/* `client` is kept by the engine, or NULL. Returns the client to keep, or NULL if it failed. */
camdirector_client* publish_step(camdirector_client* client, const char* server, int step) {
  if (client == NULL) {
    camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
    options.role = CAMDIRECTOR_ROLE_PUBLISHER;
    options.server = server;
    options.session = "s";
    options.name = "game";
    options.unpaced = true;
    client = camdirector_open(&options);
  }
  const unsigned char byte = (unsigned char)step;
  const int64_t time_us = (int64_t)step * 100000;
  const bool sent = camdirector_send_game_data(client, time_us, &byte, 1, true) &&
                    camdirector_snapshot(client, time_us, NULL, 0, NULL) &&
                    camdirector_flush(client, 100000);
  return sent ? client : NULL;
}

void close_client(camdirector_client* client) { camdirector_close(client); }
