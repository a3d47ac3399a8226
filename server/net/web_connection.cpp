// The only file that includes Beast, which is slow to compile.
#include "net/web_connection.h"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "net/connection.h"
#include "net/http_routes.h"

namespace camdirector {

/// What Beast takes for its socket. Messages do not pass through Beast, so what it writes itself
/// (the handshake, pings, pongs and its answer to a close) must take its turn with them.
class SharedStream {
 public:
  using executor_type = Stream::executor_type;

  SharedStream(Stream& stream, Connection& writer) : stream_(stream), writer_(writer) {}

  executor_type get_executor() { return stream_.get_executor(); }
  Socket& next_layer() { return stream_.next_layer(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    stream_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    writer_.WriteAside(
        boost::beast::buffers_to_string(buffers),
        [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler)),
         size = asio::buffer_size(buffers)](ErrorCode error) { (*held)(error, error ? 0 : size); });
  }

 private:
  Stream& stream_;
  Connection& writer_;
};

/// Beast finds this by its name. The protocol has its own last message, so TLS needs none.
template <typename Handler>
void async_teardown(boost::beast::role_type role, SharedStream& stream, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, stream.next_layer(),
                                          std::forward<Handler>(handler));
}

namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

constexpr size_t kReadSize = 16 << 10;
constexpr size_t kMostHeaderBytes = 32 << 10;  // a token, and the cookies of all of localhost

constexpr std::string_view kNormalClose = "\x88\x02\x03\xe8";
constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";

bool TakesGzip(std::string_view accepted) {
  http::ext_list codings(accepted);
  const auto gzip = codings.find("gzip");
  return gzip != codings.end() &&
         std::none_of(gzip->second.begin(), gzip->second.end(), [](const auto& weight) {
           return weight.second.find_first_not_of("0.") == std::string_view::npos;
         });
}

class WebConnection final : public Connection {
 public:
  WebConnection(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context)
      : Connection(socket.get_executor(), context), stream_(std::move(socket), tls) {
    set_carrier(Carrier::kWebBinary);
  }

 private:
  struct Exchange {
    http::request_parser<http::string_body> parser;
    HttpReply reply;
    http::response<http::span_body<const char>> response;
  };

  Stream& stream() override { return stream_; }

  void Open() override {
    exchange_->parser.body_limit(kMostWatcherBytes);
    exchange_->parser.header_limit(kMostHeaderBytes);
    http::async_read_header(stream_, input_, exchange_->parser,
                            [self = Self<WebConnection>()](ErrorCode error, size_t /*size*/) {
                              if (error == http::error::end_of_stream) return self->Drop();
                              error ? self->OnRequest(error) : self->OnHeader();
                            });
  }

  void OnHeader() {
    BeginRequest();
    if (!beast::iequals(exchange_->parser.get()[http::field::expect], "100-continue")) {
      ReadBody();
      return;
    }
    asio::async_write(
        stream_, asio::buffer(kContinue),
        [self = Self<WebConnection>()](ErrorCode /*error*/, size_t /*size*/) { self->ReadBody(); });
  }

  void ReadBody() {
    http::async_read(stream_, input_, exchange_->parser,
                     [self = Self<WebConnection>()](ErrorCode error, size_t /*size*/) {
                       self->OnRequest(error);
                     });
  }

  void OnRequest(ErrorCode error) {
    if (error == http::error::body_limit) {
      Reply({413, fmt::format("the body is over {} bytes, the most allowed\n", kMostWatcherBytes)});
      return;
    }
    if (error) {
      Reply({400, "the request cannot be read: " + error.message() + "\n"});
      return;
    }
    const auto& request = exchange_->parser.get();
    const std::string_view target = request.target();
    const auto respond = [self = Self<WebConnection>(),
                          executor = web_.get_executor()](HttpReply reply) {
      asio::post(executor,
                 [self, reply = std::move(reply)]() mutable { self->Reply(std::move(reply)); });
    };
    if (Route({.method = request.method_string(),
               .path = target.substr(0, target.find('?')),
               .query = target.substr(std::min(target.find('?'), target.size() - 1) + 1),
               .host = request[http::field::host],
               .origin = request[http::field::origin],
               .authorization = request[http::field::authorization],
               .body = request.body(),
               .upgrade = websocket::is_upgrade(request),
               .takes_gzip = TakesGzip(request[http::field::accept_encoding])},
              context(), respond))
      return;
    input_.clear();
    web_.read_message_max(0);  // `Fits` does this, with an error that names the flag
    web_.control_callback([this](websocket::frame_type kind, auto /*payload*/) {
      OnSignOfLife();
      if (kind == websocket::frame_type::close) StopMessages();
    });
    web_.async_accept(request, [self = Self<WebConnection>()](ErrorCode refused) {
      self->exchange_.reset();
      if (refused) {
        self->Drop();
      } else {
        self->OnOpen();
      }
    });
  }

  void Reply(HttpReply given) {
    const HttpReply& reply = exchange_->reply = std::move(given);
    auto& response = exchange_->response;
    response.result(reply.status);
    response.set(http::field::content_type, reply.content_type);
    response.set(http::field::cache_control, "no-store");
    response.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers) response.set(name, value);
    if (reply.status == 401) response.set(http::field::www_authenticate, "Bearer");
    const auto& request = exchange_->parser.get();
    if (reply.keeps_alive) response.version(request.version());
    response.keep_alive(reply.keeps_alive && request.keep_alive());
    std::string_view body = reply.fixed_body.empty() ? reply.body : reply.fixed_body;
    if (reply.shared_body) body = *reply.shared_body;
    response.body() = {body.data(), body.size()};
    response.prepare_payload();
    if (request.method() == http::verb::head) response.body() = {};
    AllowSlowReader();
    http::async_write(stream_, response,
                      [self = Self<WebConnection>()](ErrorCode error, size_t /*size*/) {
                        error ? self->Drop() : self->OnReplied();
                      });
  }

  void OnReplied() {
    if (!exchange_->parser.is_done()) return Discard();
    if (!exchange_->response.keep_alive()) return Drop();
    exchange_ = std::make_unique<Exchange>();
    AwaitRequest();
    Open();
  }

  /// Closing with some of the request unread would reset the socket, and could lose the reply.
  void Discard() {
    ErrorCode ignored;
    stream_.next_layer().shutdown(Socket::shutdown_send, ignored);
    stream_.async_read_some(input_.prepare(kReadSize),
                            [self = Self<WebConnection>()](ErrorCode error, size_t /*size*/) {
                              error ? self->Drop() : self->Discard();
                            });
  }

  void Read() override {
    web_.async_read_some(input_, kReadSize,
                         [self = Self<WebConnection>()](ErrorCode error, size_t /*size*/) {
                           if (!error) self->OnPart();
                           self->OnRead(error);
                         });
  }

  void OnPart() {
    const Encoding encoding = web_.got_text() ? Encoding::kJson : Encoding::kProtobuf;
    if (!std::exchange(has_carrier_, true))
      set_carrier(web_.got_text() ? Carrier::kWebText : Carrier::kWebBinary);
    const bool usable = Fits(input_.size());
    if (usable && !web_.is_message_done()) return;
    if (usable)
      OnMessage({static_cast<const char*>(input_.data().data()), input_.size()}, encoding);
    input_.clear();
  }

  /// Beast's own close can deadlock with its read. That read ends at the peer's answer.
  void EndOutput() override { Write(kNormalClose); }

  void Probe() override {
    if (std::exchange(pinging_, true)) return;
    web_.async_ping(
        {}, [self = Self<WebConnection>()](ErrorCode /*error*/) { self->pinging_ = false; });
  }

  Stream stream_;
  websocket::stream<SharedStream, /*deflateSupported=*/false> web_{stream_, *this};
  beast::flat_buffer input_;
  std::unique_ptr<Exchange> exchange_ = std::make_unique<Exchange>();
  bool has_carrier_ = false;
  bool pinging_ = false;
};

}  // namespace

void ServeWeb(Socket socket, const std::shared_ptr<TlsIdentity>& tls, ServerContext& context) {
  std::make_shared<WebConnection>(std::move(socket), tls, context)->Start();
}

}  // namespace camdirector
