#pragma once

#include <span>

#include "camdirector/connection.h"

namespace boost::asio {
class io_context;
namespace ssl {
class context;
}
}  // namespace boost::asio

namespace camdirector::client {

/// One connection's bytes, over TCP or TLS. Its owner keeps it alive until each callback has run.
class Channel {
 public:
  struct Result {
    size_t size = 0;
    std::string error;  // empty on success
    bool worth_retrying = true;
  };
  using Done = std::function<void(const Result&)>;

  virtual ~Channel() = default;

  virtual void Connect(Done done) = 0;
  virtual void Read(std::span<char> space, Done done) = 0;
  virtual void Write(std::string_view bytes, Done done) = 0;
  virtual void Close() = 0;
};

/// Makes channels to one server. Over TLS, each checks the server's chain and host name.
class Dialer {
 public:
  /// Throws `std::runtime_error` if the address or the certificates to trust cannot be used.
  explicit Dialer(const Options& options);

  std::unique_ptr<Channel> NewChannel(boost::asio::io_context& context) const;

 private:
  std::string host_;
  std::string port_;
  std::shared_ptr<boost::asio::ssl::context> tls_;  // null for plain TCP
};

}  // namespace camdirector::client
