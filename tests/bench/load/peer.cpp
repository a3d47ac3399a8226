#include "peer.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <boost/endian/conversion.hpp>
#include <system_error>

namespace camdirector::bench {
namespace {

const unsigned char* DataOf(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// A binary message from a client, masked with zeros.
std::string Masked(std::string_view payload) {
  Require(payload.size() < 126, "a message is too long for this WebSocket client");
  return std::string{'\x82', static_cast<char>(0x80 + payload.size()), 0, 0, 0, 0}.append(payload);
}

}  // namespace

void Require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

std::string Framed(std::string_view payload) {
  std::string bytes(4, '\0');
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(bytes.data()), payload.size());
  return bytes.append(payload);
}

Peer::Peer(Dialect dialect, uint16_t port, SSL_CTX* tls)
    : dialect_(dialect), descriptor_(socket(AF_INET, SOCK_STREAM, 0)) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  Require(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0,
          "connect");
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  if (tls != nullptr) {
    tls_.reset(SSL_new(tls));
    SSL_set_fd(tls_.get(), descriptor_);
    Require(SSL_connect(tls_.get()) == 1, "TLS");
  }
  if (dialect == Dialect::kWebSocket) {
    Write(
        "GET /v1/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    SkipThrough("\r\n\r\n");
  }
  if (dialect == Dialect::kNats) Write("CONNECT {\"verbose\":false}\r\n");
}

Peer::~Peer() { close(descriptor_); }

void Peer::Send(std::string_view payload) {
  if (dialect_ == Dialect::kRedis) {
    Write(fmt::format("*3\r\n$7\r\nPUBLISH\r\n$1\r\nf\r\n${}\r\n{}\r\n", payload.size(), payload));
  } else if (dialect_ == Dialect::kNats) {
    Write(fmt::format("PUB f {}\r\n{}\r\n", payload.size(), payload));
  } else {
    Write(dialect_ == Dialect::kWebSocket ? Masked(payload) : Framed(payload));
  }
}

void Peer::SubscribeAtRelay() {
  Write(dialect_ == Dialect::kRedis ? "SUBSCRIBE f\r\n" : "SUB f 1\r\nPING\r\n");
  SkipThrough(dialect_ == Dialect::kRedis ? ":1\r\n" : "PONG\r\n");
}

void Peer::Write(std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  Require((tls_ ? SSL_write(tls_.get(), bytes.data(), size)
                : send(descriptor_, bytes.data(), size, MSG_NOSIGNAL)) == size,
          "send");
}

void Peer::Read() {
  input_.erase(0, taken_);
  taken_ = 0;
  std::array<char, 16 << 10> space;  // holds a whole TLS record
  const ssize_t size = tls_ ? SSL_read(tls_.get(), space.data(), space.size())
                            : recv(descriptor_, space.data(), space.size(), 0);
  Require(size > 0, "the server closed a connection");
  input_.append(space.data(), size);
}

void Peer::SkipThrough(std::string_view end) {
  while (input_.find(end, taken_) == std::string::npos) Read();
  taken_ = input_.find(end, taken_) + end.size();
}

std::optional<std::string_view> Peer::Cut(size_t header, size_t size, size_t trailer) {
  if (input_.size() - taken_ < header + size + trailer) return std::nullopt;
  const size_t start = taken_ + header;
  taken_ = start + size + trailer;
  return std::string_view(input_).substr(start, size);
}

std::optional<std::string_view> Peer::Next() {
  const std::string_view rest = std::string_view(input_).substr(taken_);
  if (rest.size() < 4) return std::nullopt;
  if (dialect_ == Dialect::kWebSocket) return NextOnWebSocket(rest);
  if (dialect_ == Dialect::kRedis || dialect_ == Dialect::kNats) return NextAtRelay(rest);
  return Cut(4, boost::endian::load_big_u32(DataOf(rest)), 0);
}

/// A ping comes out as an empty payload.
std::optional<std::string_view> Peer::NextOnWebSocket(std::string_view rest) {
  const size_t size = DataOf(rest)[1];
  Require(size < 127, "a message is too long for this WebSocket client");
  return size < 126 ? Cut(2, size, 0) : Cut(4, boost::endian::load_big_u16(DataOf(rest) + 2), 0);
}

/// A line that brings no frame comes out as an empty payload.
std::optional<std::string_view> Peer::NextAtRelay(std::string_view rest) {
  const std::string_view opening =
      dialect_ == Dialect::kRedis ? "*3\r\n$7\r\nmessage\r\n$1\r\nf\r\n$" : "MSG f 1 ";
  const bool brings_a_frame = rest.front() == opening.front();
  const size_t end = rest.find("\r\n", brings_a_frame ? opening.size() : 0);
  if (end == std::string_view::npos) return std::nullopt;
  if (brings_a_frame) return Cut(end + 2, std::strtoul(&rest[opening.size()], nullptr, 10), 2);
  if (rest.starts_with("PING")) Write("PONG\r\n");
  return Cut(end, 0, 2);
}

}  // namespace camdirector::bench
