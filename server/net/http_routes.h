#pragma once

#include "net/http_message.h"

namespace camdirector {

// Passes each HTTP request that `ServeWeb` reads to the API, health checks, metrics or console.

class ServerContext;

/// Answers through `respond`. Returns false, with no reply, if the request opens the WebSocket.
bool Route(const HttpRequest& request, ServerContext& context, Respond respond);

}  // namespace camdirector
