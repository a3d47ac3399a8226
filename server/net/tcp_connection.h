#pragma once

#include "net/site.h"
#include "net/socket.h"

namespace camdirector {

/// Speaks length-prefixed Protobuf on a socket until it closes.
void ServeTcp(Socket socket, Site& site);

}  // namespace camdirector
