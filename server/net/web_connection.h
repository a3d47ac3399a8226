#pragma once

#include "net/server_context.h"
#include "net/stream.h"

namespace camdirector {

// HTTP, and the protocol over WebSocket. `Server` calls it for each socket accepted on `--http`.

/// Answers one HTTP request on a socket, or speaks WebSocket on it until it closes.
void ServeWeb(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context);

}  // namespace camdirector
