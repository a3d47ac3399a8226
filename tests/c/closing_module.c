/* A game module that closes its client as it is unloaded, as a C++ global's destructor would. */
#include <stdio.h>

#include "camdirector.h"

static camdirector_client* client;

bool connect_to(const char* server, const char* session) {
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = CAMDIRECTOR_ROLE_PUBLISHER;
  options.server = server;
  options.session = session;
  client = camdirector_open(&options);
  return camdirector_flush(client, 100000);
}

__attribute__((destructor)) static void unload(void) {
  camdirector_end(client);
  camdirector_close(client);
  (void)fputs("closed\n", stdout);
  (void)fflush(stdout);
}
