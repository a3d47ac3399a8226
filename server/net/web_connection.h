#pragma once

#include "net/site.h"
#include "net/socket.h"

namespace camdirector {

/// Answers one HTTP request on a socket, or speaks WebSocket on it until it closes.
void ServeWeb(Socket socket, Site& site);

}  // namespace camdirector
