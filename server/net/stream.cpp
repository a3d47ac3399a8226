#include "net/stream.h"

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "formats/text_file.h"

namespace camdirector {

namespace ssl = asio::ssl;

struct TlsIdentity {
  ssl::context context{ssl::context::tls_server};
};

std::shared_ptr<TlsIdentity> LoadTlsIdentity(const std::string& chain_file,
                                             const std::string& key_file) {
  constexpr size_t kMostPemBytes = 1 << 20;
  auto identity = std::make_shared<TlsIdentity>();
  ssl::context& context = identity->context;
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  SSL_CTX_set_options(context.native_handle(), SSL_OP_NO_RENEGOTIATION);
  // Without this callback, OpenSSL would ask at the terminal for an encrypted key's password.
  context.set_password_callback([](size_t, ssl::context::password_purpose) { return ""; });

  ErrorCode error;
  context.use_certificate_chain(asio::buffer(ReadTextFile(chain_file, kMostPemBytes).text), error);
  if (error) {
    throw FileError(chain_file, 0, "--tls-cert needs certificates in PEM: {}", error.message());
  }
  context.use_private_key(asio::buffer(ReadTextFile(key_file, kMostPemBytes).text),
                          ssl::context::pem, error);
  if (error || SSL_CTX_check_private_key(context.native_handle()) != 1) {
    throw FileError(key_file, 0, "--tls-key needs the certificate's own key, in PEM, unencrypted");
  }
  return identity;
}

struct Stream::Tls {
  Tls(Socket& socket, std::shared_ptr<TlsIdentity> kept)
      : identity(std::move(kept)), stream(socket, identity->context) {}

  std::shared_ptr<TlsIdentity> identity;
  ssl::stream<Socket&> stream;
};

Stream::Stream(Socket socket, const std::shared_ptr<TlsIdentity>& identity)
    : socket_(std::move(socket)),
      tls_(identity ? std::make_unique<Tls>(socket_, identity) : nullptr) {}

Stream::~Stream() = default;

void Stream::Handshake(std::function<void(ErrorCode)> done) {
  if (tls_) {
    tls_->stream.async_handshake(ssl::stream_base::server, std::move(done));
  } else {
    done({});
  }
}

void Stream::ReadTls(asio::mutable_buffer buffer, Done done) {
  tls_->stream.async_read_some(buffer, std::move(done));
}

void Stream::WriteTls(Done done) {
  tls_->stream.async_write_some(asio::buffer(std::as_const(record_)), std::move(done));
}

}  // namespace camdirector
