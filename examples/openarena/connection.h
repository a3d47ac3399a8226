// The connection to camdirector, as both modules make and watch it.
#ifndef OPENARENA_CONNECTION_H
#define OPENARENA_CONNECTION_H

#include <camdirector.h>

// Reads CAMDIRECTOR_SERVER, CAMDIRECTOR_SESSION, CAMDIRECTOR_TOKEN and CAMDIRECTOR_CA from the
// environment. Ends the program if they cannot be used.
camdirector_client* Connect(int32_t role);

// Takes in what has arrived, and prints the server's errors and warnings, and a link that is lost.
camdirector_status Poll(camdirector_client* client);

#endif  // OPENARENA_CONNECTION_H
