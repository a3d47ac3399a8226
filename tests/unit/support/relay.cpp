#include "support/relay.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <future>
#include <thread>

namespace camdirector {

namespace asio = boost::asio;
using asio::ip::tcp;
using SocketPtr = std::shared_ptr<tcp::socket>;

struct Relay::Parts {
  void Accept() {
    acceptor.async_accept([this](boost::system::error_code error, tcp::socket accepted) {
      if (error) return;
      const auto near = std::make_shared<tcp::socket>(std::move(accepted));
      const auto far = std::make_shared<tcp::socket>(context);
      if (port != 0) far->connect({asio::ip::address_v4::loopback(), port}, error);
      if (port != 0 && !error) {
        sockets.insert(sockets.end(), {near, far});
        Copy(near, far);
        Copy(far, near);
      }
      Accept();
    });
  }

  static void Copy(const SocketPtr& from, const SocketPtr& to) {
    const auto block = std::make_shared<std::array<char, 4096>>();
    from->async_read_some(asio::buffer(*block), [=](boost::system::error_code error, size_t size) {
      if (error) {
        to->shutdown(tcp::socket::shutdown_send, error);
        return;
      }
      asio::async_write(*to, asio::buffer(*block, size),
                        [from, to, block](boost::system::error_code, size_t) { Copy(from, to); });
    });
  }

  asio::io_context context;
  tcp::acceptor acceptor{context, {asio::ip::address_v4::loopback(), 0}};
  std::string address = "127.0.0.1:" + std::to_string(acceptor.local_endpoint().port());
  std::vector<SocketPtr> sockets;
  uint16_t port = 0;
  std::thread thread;
};

Relay::Relay(const std::string& target) : parts_(std::make_unique<Parts>()) {
  parts_->Accept();
  parts_->thread = std::thread([this] { parts_->context.run(); });
  Reroute(target);
}

Relay::~Relay() {
  parts_->context.stop();
  parts_->thread.join();
}

std::string Relay::address() const { return parts_->address; }

void Relay::Reroute(const std::string& target) {
  std::promise<void> done;
  asio::post(parts_->context, [&] {
    parts_->port = target.empty() ? 0 : std::stoi(target.substr(target.rfind(':') + 1));
    for (const SocketPtr& socket : std::exchange(parts_->sockets, {})) socket->close();
    done.set_value();
  });
  done.get_future().wait();
}

}  // namespace camdirector
