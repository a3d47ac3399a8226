#include "net/http_routes.h"

#include <boost/asio/post.hpp>

#include "host/rooms/thread_pool.h"
#include "net/console_pages.h"
#include "net/http_api.h"
#include "net/segment_routes.h"
#include "net/server_context.h"

namespace camdirector {
namespace {

HttpReply MetricsPage(const HttpRequest& request, ServerContext& context) {
  context.gate().CheckMayMonitor(request.authorization);
  Usage& usage = context.usage();
  return {.body = usage.metrics.Text({context.admitted(), usage.sessions, usage.history_bytes}),
          .content_type = "text/plain; version=0.0.4; charset=utf-8"};
}

HttpReply Readiness(ServerContext& context) {
  const std::string trouble =
      context.usage().draining ? "draining" : context.registry().hosting().Trouble();
  return trouble.empty() ? HttpReply{200, "ready\n"} : HttpReply{503, trouble + "\n"};
}

void ServePage(const HttpRequest& request, ServerContext& context, const Respond& respond) {
  const std::string_view path = request.path;
  if (!request.reads())
    return respond({.status = 405,
                    .body = "only GET and HEAD are served here\n",
                    .headers = {{"Allow", "GET, HEAD"}}});
  if (path == "/v1/stream") return respond({426, "/v1/stream is a WebSocket\n"});
  if (path == "/healthz") return respond({200, "ok\n"});
  if (path == "/readyz") return respond(Readiness(context));
  if (path == "/metrics") return respond(MetricsPage(request, context));
  // The first request compresses the pages, which would hold up this thread's sessions.
  asio::post(context.registry().threads().parser(),
             [respond, path = std::string(path), zipped = request.takes_gzip] {
               respond(ConsolePage(path, zipped));
             });
}

/// Answers a browser that asks whether a page from another origin may send a request.
HttpReply Preflight() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST, PUT, DELETE, PATCH"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Max-Age", "600"}}};
}

/// Lets a page from that origin read each reply, errors too.
Respond SharedWith(std::string origin, Respond respond) {
  return [origin = std::move(origin), respond = std::move(respond)](HttpReply reply) {
    const auto has = [&](std::string_view name) {
      return std::ranges::any_of(reply.headers,
                                 [&](const auto& item) { return item.first == name; });
    };
    if (!has("Access-Control-Allow-Origin")) {
      reply.headers.emplace_back("Access-Control-Allow-Origin", origin);
      if (!has("Vary")) reply.headers.emplace_back("Vary", "Origin");
    }
    respond(std::move(reply));
  };
}

}  // namespace

bool Route(const HttpRequest& request, ServerContext& context, Respond respond) {
  const bool shared = context.gate().SharesWith(request.origin);
  if (shared) respond = SharedWith(std::string(request.origin), std::move(respond));
  const bool is_stream = request.path == "/v1/stream";
  const bool is_api = request.path.starts_with("/v1/") && !is_stream;
  try {
    context.gate().CheckWebRequest(request.host, request.origin);
    if (is_stream && request.upgrade) return false;
    if (shared && request.method == "OPTIONS") {
      respond(Preflight());
    } else if (IsSegmentRoute(request.path)) {
      ServeSegments(request, context, respond);
    } else if (is_api) {
      ServeApi(request, context, respond);
    } else {
      ServePage(request, context, respond);
    }
  } catch (const Refusal& refusal) {
    respond(is_api ? ApiError(refusal)
                   : HttpReply{HttpStatusOf(refusal.code()), std::string(refusal.what()) + "\n"});
  }
  return true;
}

}  // namespace camdirector
