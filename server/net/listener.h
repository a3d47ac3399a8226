#pragma once

#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>

#include "net/socket.h"

namespace camdirector {

class ThreadPool;

/// Accepts connections on one port, and hands each to the thread that it will live on. `Server` has
/// one for TCP and one for HTTP.
class Listener : public std::enable_shared_from_this<Listener> {
 public:
  using Serve = std::function<void(Socket)>;

  /// `address` is HOST:PORT. Throws `std::runtime_error`, naming `flag`, if it cannot listen.
  static std::shared_ptr<Listener> Start(std::string_view flag, const std::string& address,
                                         bool loopback_only, ThreadPool& threads, Serve serve);

  Listener(const asio::ip::tcp::endpoint& endpoint, ThreadPool& threads, Serve serve);

  /// Any thread may call it.
  void Stop();

  const std::string& address() const { return address_; }

 private:
  void Accept();

  ThreadPool& threads_;
  Serve serve_;
  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer retry_;
  std::string address_;
  bool failing_ = false;
};

}  // namespace camdirector
