#pragma once

#include "net/site.h"
#include "net/stream.h"

namespace camdirector {

/// Answers one HTTP request on a socket, or speaks WebSocket on it until it closes.
void ServeWeb(Socket socket, const std::shared_ptr<TlsIdentity>& tls, Site& site);

}  // namespace camdirector
