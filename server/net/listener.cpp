#include "net/listener.h"

#include <fmt/ostream.h>
#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <charconv>

#include "host/rooms/thread_pool.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kRetryAccept{50};

asio::ip::tcp::endpoint Resolve(const std::string& address) {
  const size_t colon = address.rfind(':');
  const char* const last = address.data() + address.size();
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(address.data() + (colon + 1), last, port);
  if (colon == std::string::npos || colon == 0 || error != std::errc{} || end != last) {
    throw std::runtime_error("write HOST:PORT, such as 127.0.0.1:7710");
  }
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  asio::io_context context;
  return *asio::ip::tcp::resolver(context).resolve(host, std::to_string(port)).begin();
}

}  // namespace

std::shared_ptr<Listener> Listener::Start(std::string_view flag, const std::string& address,
                                          bool loopback_only, ThreadPool& threads, Serve serve) {
  const auto failure = [&](std::string_view cause) {
    return std::runtime_error(
        fmt::format("cannot listen on {} {}: {}", flag, Quoted(address), cause));
  };
  try {
    const asio::ip::tcp::endpoint endpoint = Resolve(address);
    if (loopback_only && !endpoint.address().is_loopback()) {
      throw std::runtime_error(
          "other machines could reach it with no token; set CAMDIRECTOR_SECRET, or on a test "
          "network use --insecure");
    }
    auto listener = std::make_shared<Listener>(endpoint, threads, std::move(serve));
    asio::post(listener->acceptor_.get_executor(), [listener] { listener->Accept(); });
    return listener;
  } catch (const boost::system::system_error& error) {
    throw failure(error.code().message() + "; choose another address, or port 0 for a free one");
  } catch (const std::runtime_error& error) {
    throw failure(error.what());
  }
}

Listener::Listener(const asio::ip::tcp::endpoint& endpoint, ThreadPool& threads, Serve serve)
    : threads_(threads),
      serve_(std::move(serve)),
      acceptor_(threads.ForConnection(), endpoint),
      retry_(acceptor_.get_executor()),
      address_(fmt::format("{}", fmt::streamed(acceptor_.local_endpoint()))) {}

void Listener::Stop() {
  asio::post(acceptor_.get_executor(), [self = shared_from_this()] {
    self->acceptor_.close();
    self->retry_.cancel();
  });
}

void Listener::Accept() {
  if (!acceptor_.is_open()) return;
  const asio::any_io_executor home = threads_.ForConnection().get_executor();
  acceptor_.async_accept(home, [self = shared_from_this(), home](ErrorCode error, Socket socket) {
    if (!self->acceptor_.is_open()) return;
    const bool was_failing = std::exchange(self->failing_, error.failed());
    if (error) {
      // Out of descriptors, most likely. Those who wait get in when others leave.
      if (!was_failing) spdlog::warn("cannot accept on {}: {}", self->address_, error.message());
      self->retry_.expires_after(kRetryAccept);
      self->retry_.async_wait([self](ErrorCode /*cancelled*/) { self->Accept(); });
      return;
    }
    asio::post(home,
               [self, socket = std::move(socket)]() mutable { self->serve_(std::move(socket)); });
    self->Accept();
  });
}

}  // namespace camdirector
