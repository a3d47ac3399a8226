#include "net/http_routes.h"

#include "net/site.h"

namespace camdirector {
namespace {

HttpReply MetricsPage(const HttpRequest& request, Site& site) {
  site.gate().CheckMayMonitor(request.authorization);
  Usage& usage = site.usage();
  return {.body = usage.metrics.Text({site.seated(), usage.sessions, usage.history_bytes}),
          .content_type = "text/plain; version=0.0.4; charset=utf-8"};
}

std::optional<HttpReply> Answer(const HttpRequest& request, Site& site) {
  site.gate().CheckWebRequest(request.host, request.origin);
  const std::string_view path = request.target.substr(0, request.target.find('?'));
  if (request.method != "GET" && request.method != "HEAD") {
    return HttpReply{405, "only GET and HEAD are served\n"};
  }
  if (path == "/v1/stream") {
    if (request.upgrade) return std::nullopt;
    return HttpReply{426, "/v1/stream is a WebSocket\n"};
  }
  if (path == "/healthz") return HttpReply{200, "ok\n"};
  if (path == "/readyz" && site.usage().draining) return HttpReply{503, "draining\n"};
  if (path == "/readyz") return HttpReply{200, "ready\n"};
  if (path == "/metrics") return MetricsPage(request, site);
  return HttpReply{404, "no such page; the WebSocket is at /v1/stream\n"};
}

}  // namespace

std::optional<HttpReply> Route(const HttpRequest& request, Site& site) {
  try {
    return Answer(request, site);
  } catch (const Refusal& refusal) {
    return HttpReply{refusal.code() == v1::CODE_UNAUTHORIZED ? 401U : 403U,
                     std::string(refusal.what()) + "\n"};
  }
}

}  // namespace camdirector
