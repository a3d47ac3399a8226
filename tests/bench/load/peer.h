#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <optional>
#include <string>

namespace camdirector::bench {

/// `bare` has camdirector's framing, and no greeting.
enum class Dialect : uint8_t { kTcp, kWebSocket, kBare, kRedis, kNats };

/// A client's socket on loopback, with its dialect's framing. Failures throw.
class Peer {
 public:
  /// `tls` may be null.
  Peer(Dialect dialect, uint16_t port, SSL_CTX* tls);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer();

  int descriptor() const { return descriptor_; }

  /// A message for camdirector, or a frame for a relay to pass on.
  void Send(std::string_view payload);

  /// Has a relay send it every frame, and waits for that to hold.
  void SubscribeAtRelay();

  /// Waits for more bytes.
  void Read();

  /// The next whole payload that has been read.
  std::optional<std::string_view> Next();

 private:
  void Write(std::string_view bytes);
  void SkipThrough(std::string_view end);
  std::optional<std::string_view> Cut(size_t header, size_t size, size_t trailer);
  std::optional<std::string_view> NextOnWebSocket(std::string_view rest);
  std::optional<std::string_view> NextAtRelay(std::string_view rest);

  Dialect dialect_;
  int descriptor_;
  std::unique_ptr<SSL, decltype(&SSL_free)> tls_{nullptr, SSL_free};
  std::string input_;
  size_t taken_ = 0;
};

/// With its length before it.
std::string Framed(std::string_view payload);

/// Throws, with the system's reason, unless `succeeded`.
void Require(bool succeeded, const char* what);

}  // namespace camdirector::bench
