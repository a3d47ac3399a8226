#include "connection.h"

#include <stdio.h>
#include <stdlib.h>

#include "wrapper.h"

camdirector_client* Connect(int32_t role) {
  const char* const session = getenv("CAMDIRECTOR_SESSION");
  camdirector_options options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = role;
  options.axes = CAMDIRECTOR_AXES_SOURCE;
  options.server = getenv("CAMDIRECTOR_SERVER");
  options.session = session ? session : "arena";
  options.token = getenv("CAMDIRECTOR_TOKEN");
  options.ca_file = getenv("CAMDIRECTOR_CA");
  if (role == CAMDIRECTOR_ROLE_PUBLISHER) {
    options.name = "openarena";
    options.flags_teleports = true;
  }
  camdirector_client* const client = camdirector_open(&options);
  if (!client) {
    fprintf(stderr, "camdirector: %s\n", camdirector_error());
    exit(EXIT_FAILURE);
  }
  return client;
}

camdirector_status Poll(camdirector_client* client) {
  static int32_t last_link = CAMDIRECTOR_LINK_CONNECTING;
  camdirector_poll(client);
  camdirector_reply reply = CAMDIRECTOR_INIT(camdirector_reply);
  while (camdirector_next_reply(client, &reply)) {
    if (reply.kind != CAMDIRECTOR_REPLY_DONE) Say("%s", reply.message);
  }
  camdirector_status status = CAMDIRECTOR_INIT(camdirector_status);
  camdirector_get_status(client, &status);
  if (status.link != last_link && status.link != CAMDIRECTOR_LINK_CONNECTED) {
    Say("%s", status.reason);
  }
  last_link = status.link;
  return status;
}
