#pragma once

#include <functional>
#include <memory>

#include "net/socket.h"

namespace camdirector {

// The byte stream under each `Connection`, and the TLS certificate that `Server` loads for it.

/// A server's certificate and key.
struct TlsIdentity;

/// Both files are PEM. Throws `std::runtime_error`, naming the flag, if they cannot be used.
std::shared_ptr<TlsIdentity> LoadTlsIdentity(const std::string& chain_file,
                                             const std::string& key_file);

/// A socket, with or without TLS, as one Asio stream type, so that Beast is compiled only once.
class Stream {
 public:
  using executor_type = Socket::executor_type;

  /// `identity` is null for plain TCP.
  Stream(Socket socket, const std::shared_ptr<TlsIdentity>& identity);
  ~Stream();

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& next_layer() { return socket_; }
  bool has_tls() const { return tls_ != nullptr; }

  /// Comes before any read or write. Without TLS it calls back at once.
  void Handshake(std::function<void(ErrorCode)> done);

  /// Writes what the socket takes without waiting, and returns the number of bytes: 0 with TLS.
  size_t WriteAtOnce(std::string_view bytes, ErrorCode& error) {
    const size_t size = tls_ ? 0 : socket_.send(asio::buffer(bytes), 0, error);
    if (error == asio::error::would_block) error = {};
    return size;
  }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) {
      socket_.async_read_some(buffers, std::forward<Handler>(handler));
      return;
    }
    asio::mutable_buffer first;
    for (auto part = asio::buffer_sequence_begin(buffers);
         first.size() == 0 && part != asio::buffer_sequence_end(buffers); ++part) {
      first = *part;
    }
    ReadTls(first, Erase(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) {
      socket_.async_write_some(buffers, std::forward<Handler>(handler));
      return;
    }
    // Gathered, so that many small messages share one record.
    record_.resize(std::min(asio::buffer_size(buffers), kRecordBytes));
    asio::buffer_copy(asio::buffer(record_), buffers);
    WriteTls(Erase(std::forward<Handler>(handler)));
  }

 private:
  using Done = std::function<void(ErrorCode, size_t)>;
  struct Tls;

  static constexpr size_t kRecordBytes = 16 << 10;

  template <typename Handler>
  static Done Erase(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, size_t size) { (*held)(error, size); };
  }

  void ReadTls(asio::mutable_buffer buffer, Done done);
  void WriteTls(Done done);

  Socket socket_;
  std::unique_ptr<Tls> tls_;
  std::string record_;
};

}  // namespace camdirector
