#include "net/tcp_connection.h"

#include <boost/asio/write.hpp>
#include <boost/endian/conversion.hpp>

#include "net/connection.h"

namespace camdirector {
namespace {

constexpr size_t kLeastRead = 512;
constexpr size_t kMostRead = 64 << 10;

class TcpConnection final : public Connection {
 public:
  TcpConnection(Socket socket, Site& site)
      : Connection(socket.get_executor(), site), socket_(std::move(socket)) {}

 private:
  Socket& socket() override { return socket_; }
  void Open() override { OnOpen(); }

  void Read() override {
    input_.resize(filled_ + read_size_);
    socket_.async_read_some(asio::buffer(input_) + filled_,
                            [self = Self<TcpConnection>()](ErrorCode error, size_t size) {
                              self->Split(size);
                              self->OnRead(error);
                            });
  }

  void Split(size_t arrived) {
    // The buffer grows with what really arrives, not with what a length promises.
    if (arrived == read_size_) read_size_ = std::min(2 * read_size_, kMostRead);
    std::string_view rest(input_.data(), filled_ + arrived);
    while (rest.size() >= kLengthBytes && !outbox().closing()) {
      const size_t size =
          boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(rest.data()));
      if (rest.starts_with("GET ")) {
        Close({v1::CODE_MALFORMED, "this port speaks Protobuf over TCP; WebSocket is on --http"});
      }
      if (!Fits(size) || rest.size() < kLengthBytes + size) break;
      OnMessage(rest.substr(kLengthBytes, size), Encoding::kProtobuf);
      rest.remove_prefix(kLengthBytes + size);
    }
    if (outbox().closing()) rest = {};
    input_.erase(0, filled_ + arrived - rest.size());
    filled_ = rest.size();
  }

  void Write(std::span<const Bytes> messages) override {
    buffers_.clear();
    for (const Bytes& bytes : messages) buffers_.push_back(asio::buffer(*bytes));
    asio::async_write(socket_, std::span(std::as_const(buffers_)),
                      [self = Self<TcpConnection>()](ErrorCode error, size_t /*size*/) {
                        self->OnWritten(error);
                      });
  }

  void EndOutput() override {
    ErrorCode error;
    socket_.shutdown(Socket::shutdown_send, error);
    if (error) Drop();
  }

  Socket socket_;
  std::string input_;
  size_t filled_ = 0;
  size_t read_size_ = kLeastRead;
  std::vector<asio::const_buffer> buffers_;
};

}  // namespace

void ServeTcp(Socket socket, Site& site) {
  std::make_shared<TcpConnection>(std::move(socket), site)->Start();
}

}  // namespace camdirector
