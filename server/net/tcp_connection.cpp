#include "net/tcp_connection.h"

#include "net/connection.h"
#include "net/deframer.h"

namespace camdirector {
namespace {

constexpr size_t kGetAsALength = 0x47455420;  // "GET "

class TcpConnection final : public Connection {
 public:
  TcpConnection(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context)
      : Connection(socket.get_executor(), context), stream_(std::move(socket), tls) {}

 private:
  Stream& stream() override { return stream_; }
  void Open() override { OnOpen(); }

  void Read() override {
    const std::span<char> space = input_.Space();
    stream_.async_read_some(asio::buffer(space.data(), space.size()),
                            [self = Self<TcpConnection>()](ErrorCode error, size_t size) {
                              self->input_.Commit(size);
                              self->Split();
                              self->OnRead(error);
                            });
  }

  void Split() {
    while (const std::optional<size_t> length = input_.NextLength()) {
      if (*length == kGetAsALength) {
        Close({v1::CODE_MALFORMED, "this port speaks Protobuf over TCP; WebSocket is on --http"});
      }
      const auto message = Fits(*length) ? input_.Take() : std::nullopt;
      if (!message) break;
      OnMessage(*message, Encoding::kProtobuf);
    }
    if (outbox().closing()) input_.Discard();
  }

  void EndOutput() override {
    ErrorCode error;
    stream_.next_layer().shutdown(Socket::shutdown_send, error);
    if (error) Drop();
  }

  Stream stream_;
  Deframer input_;
};

}  // namespace

void ServeTcp(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context) {
  std::make_shared<TcpConnection>(std::move(socket), tls, context)->Start();
}

}  // namespace camdirector
