#pragma once

#include <optional>
#include <string>

namespace camdirector {

struct HttpRequest {
  std::string_view method;
  std::string_view target;
  bool upgrade = false;  // asks for a WebSocket
};

struct HttpReply {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

/// Empty if the request opens the message stream.
std::optional<HttpReply> Route(const HttpRequest& request);

}  // namespace camdirector
