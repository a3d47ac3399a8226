#include "net/server.h"

#include <google/protobuf/stubs/logging.h>

#include "host/thread_pool.h"
#include "net/listener.h"
#include "net/tcp_connection.h"
#include "net/web_connection.h"

namespace camdirector {

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : threads(options.threads), registry(options.host, threads) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;

  ~Parts() {
    if (tcp) tcp->Stop();
    if (http) http->Stop();
    registry.Stop();
    site.StopConnections();
    threads.Join();
  }

  // Protobuf would print a line of its own for each message with bad text.
  google::protobuf::LogSilencer silencer;
  ThreadPool threads;
  Registry registry;
  Site site{registry};
  std::shared_ptr<Listener> tcp;
  std::shared_ptr<Listener> http;
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options)) {
  Site& site = parts_->site;
  parts_->tcp = Listener::Start("--listen", options.listen, parts_->threads,
                                [&site](Socket socket) { ServeTcp(std::move(socket), site); });
  parts_->http = Listener::Start("--http", options.http, parts_->threads,
                                 [&site](Socket socket) { ServeWeb(std::move(socket), site); });
}

Server::~Server() = default;

std::string Server::tcp_address() const { return parts_->tcp->address(); }

std::string Server::http_address() const { return parts_->http->address(); }

}  // namespace camdirector
