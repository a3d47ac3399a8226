#pragma once

#include "net/http_message.h"

namespace camdirector {

class ServerContext;

/// False, with no reply, if the request opens the message stream.
bool Route(const HttpRequest& request, ServerContext& context, Respond respond);

}  // namespace camdirector
