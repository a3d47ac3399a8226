#pragma once

#include "net/server_context.h"
#include "net/stream.h"

namespace camdirector {

// The protocol over TCP. `Server` calls it for each socket accepted on `--listen`.

/// Speaks length-prefixed Protobuf on a socket until it closes.
void ServeTcp(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context);

}  // namespace camdirector
