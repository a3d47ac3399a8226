#include "net/http_routes.h"

namespace camdirector {

std::optional<HttpReply> Route(const HttpRequest& request) {
  const std::string_view path = request.target.substr(0, request.target.find('?'));
  if (request.method != "GET" && request.method != "HEAD") {
    return HttpReply{405, "only GET and HEAD are served\n"};
  }
  if (path == "/v1/stream") {
    if (request.upgrade) return std::nullopt;
    return HttpReply{426, "/v1/stream is a WebSocket\n"};
  }
  if (path == "/healthz") return HttpReply{200, "ok\n"};
  return HttpReply{404, "no such page; the WebSocket is at /v1/stream\n"};
}

}  // namespace camdirector
