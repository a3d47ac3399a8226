#include "net/server.h"

#include <google/protobuf/stubs/logging.h>

#include "cluster/cluster.h"
#include "host/recording/unfinished.h"
#include "host/rooms/room_runner.h"
#include "host/rooms/thread_pool.h"
#include "net/listener.h"
#include "net/tcp_connection.h"
#include "net/web_connection.h"

namespace camdirector {

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : threads(options.threads),
        registry(options.host, threads, options.record,
                 [&](Registry& made) {
                   return options.cluster.urls.empty() ? std::make_unique<Hosting>()
                                                       : HostOnNats(options.cluster, made);
                 }),
        segments(registry),
        context(registry, segments,
                Gate(options.secret, options.insecure, options.audience, options.origins)) {}

  ~Parts() {
    if (tcp) tcp->Stop();
    if (http) http->Stop();
    segments.Stop();
    registry.Stop();
    context.StopConnections();
    threads.Join();
    registry.hosting().Stop();
    threads.Join();
  }

  // Protobuf would print a line of its own for each message with bad text.
  google::protobuf::LogSilencer silencer;
  ThreadPool threads;
  Registry registry;
  SegmentStore segments;
  ServerContext context;
  std::shared_ptr<Listener> tcp;
  std::shared_ptr<Listener> http;
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options)) {
  ServerContext& context = parts_->context;
  const auto tls =
      options.tls_cert.empty() ? nullptr : LoadTlsIdentity(options.tls_cert, options.tls_key);
  const auto listen = [&](std::string_view flag, const std::string& address, auto serve) {
    return Listener::Start(
        flag, address, context.gate().loopback_only(), parts_->threads,
        [&context, tls, serve](Socket socket) { serve(std::move(socket), tls, context); });
  };
  if (!options.record.empty() && options.cluster.urls.empty()) {
    for (const Unfinished& unfinished : FindUnfinished(options.record))
      parts_->registry.Open(unfinished.session)->TakeUp(unfinished);
  }
  parts_->tcp = listen("--listen", options.listen, ServeTcp);
  parts_->http = listen("--http", options.http, ServeWeb);
}

void Server::Drain() { parts_->registry.usage().draining = true; }

size_t Server::sessions() const {
  const Usage& usage = parts_->registry.usage();
  return usage.sessions + usage.relayed_sessions;
}

bool Server::makes_segments() const { return parts_->segments.in_use(); }

Server::~Server() = default;

std::string Server::tcp_address() const { return parts_->tcp->address(); }

std::string Server::http_address() const { return parts_->http->address(); }

}  // namespace camdirector
