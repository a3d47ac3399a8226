#pragma once

#include <memory>
#include <string>

#include "host/host_options.h"

namespace camdirector {

struct ServerOptions {
  std::string listen = "127.0.0.1:7710";  // Protobuf over TCP
  std::string http = "127.0.0.1:7711";    // WebSocket and HTTP
  size_t threads = 1;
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

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace camdirector
