#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace camdirector {

// HTTP requests and replies as plain structs. `ServeWeb` translates them from and to Beast's types,
// so that `Route` and the API need not include Beast.

struct HttpRequest {
  std::string_view method;
  std::string_view path;   // without the query
  std::string_view query;  // without its question mark
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  std::string_view body;
  bool upgrade = false;  // asks for a WebSocket
  bool takes_gzip = false;

  bool reads() const { return method == "GET" || method == "HEAD"; }
};

struct HttpReply {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  std::vector<std::pair<std::string, std::string>> headers;
  std::string_view fixed_body;  // in place of `body`: text that is never freed, so needs no copy
  std::shared_ptr<const std::string> shared_body;  // in place of `body`, for many to read at once
  bool keeps_alive = false;                        // the connection may carry another request
};

/// Sends a request's reply. Call it once, on any thread.
using Respond = std::function<void(HttpReply)>;

}  // namespace camdirector
