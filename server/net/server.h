#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cluster/cluster_options.h"
#include "host/common/host_options.h"

namespace camdirector {

// The whole server, with its listeners, threads and sessions, as `serve` and `demo` run it.

struct ServerOptions {
  std::string listen = "127.0.0.1:7710";  // Protobuf over TCP
  std::string http = "127.0.0.1:7711";    // WebSocket and HTTP
  size_t threads = 1;
  std::optional<std::string> secret;  // with one, every client needs a token
  bool insecure = false;              // with no secret, serve other machines too
  std::string audience;               // that tokens must name; empty for any
  std::vector<std::string> origins;   // of web pages that may call the API
  std::string record;                 // a folder for recordings, or empty
  std::string tls_cert;               // PEM files, for both ports; empty for no TLS
  std::string tls_key;
  ClusterOptions cluster;
  HostOptions host;
};

/// Listens and serves on its own threads from construction to destruction, which tells every client
/// why it is being closed.
class Server {
 public:
  /// Throws `std::runtime_error` if it cannot listen.
  explicit Server(const ServerOptions& options);
  ~Server();

  /// HOST:PORT, with the port that was picked if 0 was asked for.
  std::string tcp_address() const;
  std::string http_address() const;

  /// Reports not ready, and starts no new session. Those that run go on.
  void Drain();
  size_t sessions() const;
  bool makes_segments() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace camdirector
