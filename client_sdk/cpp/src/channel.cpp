#include "channel.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <utility>

#include "system_trust.h"

namespace camdirector::client {
namespace {

namespace asio = boost::asio;
namespace ssl = asio::ssl;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

auto Report(Channel::Done done) {
  return [done = std::move(done)](ErrorCode error, size_t size) {
    done({size, error ? error.message() : ""});
  };
}

class SocketChannel final : public Channel {
 public:
  SocketChannel(asio::io_context& context, std::string host, std::string port,
                std::shared_ptr<ssl::context> trust)
      : host_(std::move(host)),
        port_(std::move(port)),
        trust_(std::move(trust)),
        resolver_(context),
        socket_(context) {}

  void Connect(Done done) override {
    resolver_.async_resolve(host_, port_, [this, done](ErrorCode error, const auto& endpoints) {
      if (error || closed_) {
        done({.error = error ? error.message() : "closed"});
        return;
      }
      asio::async_connect(socket_, endpoints, [this, done](ErrorCode failed, const tcp::endpoint&) {
        if (!failed) socket_.set_option(tcp::no_delay(true), failed);
        if (failed || !trust_) {
          Report(done)(failed, 0);
        } else {
          Handshake(done);
        }
      });
    });
  }

  void Read(std::span<char> space, Done done) override {
    const auto buffer = asio::buffer(space.data(), space.size());
    if (tls_) {
      tls_->async_read_some(buffer, Report(std::move(done)));
    } else {
      socket_.async_read_some(buffer, Report(std::move(done)));
    }
  }

  void Write(std::string_view bytes, Done done) override {
    if (tls_) {
      asio::async_write(*tls_, asio::buffer(bytes), Report(std::move(done)));
    } else {
      asio::async_write(socket_, asio::buffer(bytes), Report(std::move(done)));
    }
  }

  void Close() override {
    ErrorCode already_closed;
    closed_ = true;
    resolver_.cancel();
    socket_.close(already_closed);
  }

 private:
  void Handshake(const Done& done) {
    SSL* const session = tls_.emplace(socket_, *trust_).native_handle();
    const bool named = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host_.c_str()) == 1 ||
                       (SSL_set1_host(session, host_.c_str()) == 1 &&
                        SSL_set_tlsext_host_name(session, host_.c_str()) == 1);
    if (!named) {
      done({.error = "TLS cannot check this host name", .worth_retrying = false});
      return;
    }
    tls_->async_handshake(ssl::stream_base::client, [session, done](ErrorCode error) {
      const auto verdict = SSL_get_verify_result(session);
      if (verdict != X509_V_OK) {
        done({.error = std::string("its certificate is not trusted: ") +
                       X509_verify_cert_error_string(verdict),
              .worth_retrying = false});
      } else {
        done({.error = error ? "the TLS handshake failed: " + error.message() : ""});
      }
    });
  }

  std::string host_;
  std::string port_;
  std::shared_ptr<ssl::context> trust_;
  tcp::resolver resolver_;
  tcp::socket socket_;
  std::optional<ssl::stream<tcp::socket&>> tls_;
  bool closed_ = false;
};

std::shared_ptr<ssl::context> Trusting(const std::string& ca_file) {
  auto context = std::make_shared<ssl::context>(ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  context->set_verify_mode(ssl::verify_peer);
  ErrorCode error;
  if (ca_file.empty()) {
    TrustSystemCertificates(context->native_handle());
  } else {
    context->load_verify_file(ca_file, error);
  }
  if (error) throw std::runtime_error(ca_file + ": cannot be read as certificates in PEM");
  return context;
}

}  // namespace

Dialer::Dialer(const Options& options) {
  std::string_view address = options.server;
  const bool tls = address.starts_with("tls://");
  if (tls || address.starts_with("tcp://")) address.remove_prefix(address.find("//") + 2);
  const size_t colon = address.rfind(':');
  host_ = address.substr(0, colon);
  if (colon != std::string_view::npos) port_ = address.substr(colon + 1);
  if (host_.starts_with('[') && host_.ends_with(']')) host_ = host_.substr(1, host_.size() - 2);
  if (host_.empty() || host_.find('/') != std::string::npos || port_.empty() || port_.size() > 5 ||
      port_.find_first_not_of("0123456789") != std::string::npos || std::stoi(port_) > 65535) {
    throw std::runtime_error("the server's address must be HOST:PORT or tls://HOST:PORT");
  }
  // Or a forgotten prefix would send the token in the clear.
  if (!tls && !options.ca_file.empty()) {
    throw std::runtime_error("certificates to trust are given, but the address has no tls://");
  }
  if (tls) tls_ = Trusting(options.ca_file);
}

std::unique_ptr<Channel> Dialer::NewChannel(asio::io_context& context) const {
  return std::make_unique<SocketChannel>(context, host_, port_, tls_);
}

}  // namespace camdirector::client
