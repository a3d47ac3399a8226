#pragma once

#include <optional>
#include <string>

namespace camdirector {

class Site;

struct HttpRequest {
  std::string_view method;
  std::string_view target;
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  bool upgrade = false;  // asks for a WebSocket
};

struct HttpReply {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

/// Empty if the request opens the message stream.
std::optional<HttpReply> Route(const HttpRequest& request, Site& site);

}  // namespace camdirector
