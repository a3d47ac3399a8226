#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>

#include <array>
#include <vector>

#include "load.h"

namespace camdirector::bench {

void RunBareSender(int spectators) {
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  Require(bind(listener, generic, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
              getsockname(listener, generic, &size) == 0,
          "listen");
  fmt::print(stderr, "listening on 127.0.0.1:{}\n", ntohs(address.sin_port));
  std::vector<int> readers(spectators);
  for (int& reader : readers) {
    reader = accept(listener, nullptr, nullptr);
    const int on = 1;
    Require(setsockopt(reader, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on)) == 0, "accept");
  }
  const int game = accept(listener, nullptr, nullptr);
  std::array<char, 4096> frame{};
  for (ssize_t bytes = 0; (bytes = recv(game, frame.data(), frame.size(), 0)) > 0;) {
    for (const int reader : readers) send(reader, frame.data(), bytes, MSG_NOSIGNAL);
  }
}

}  // namespace camdirector::bench
