#pragma once

#include "net/http_message.h"

namespace camdirector {

// The HTTP routes that serve feeds as segments, with the headers that caches go by.

class ServerContext;

/// Whether a path is that of a feed's list of segments, or of a file in one.
bool IsSegmentRoute(std::string_view path);

void ServeSegments(const HttpRequest& request, ServerContext& context, const Respond& respond);

}  // namespace camdirector
