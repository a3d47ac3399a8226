#pragma once

#include <boost/asio/thread_pool.hpp>
#include <deque>
#include <thread>

#include "host/rooms/event_loop.h"

namespace camdirector {

/// A server's threads: the event loops that rooms and connections are dealt to, a watchdog that
/// keeps those running, and threads for slow work. `Registry` and the listeners take their loops
/// from it.
class ThreadPool {
 public:
  explicit ThreadPool(size_t loops);

  ~ThreadPool() { Join(); }

  /// Waits until every loop has run out of work.
  void Join();

  EventLoop& ForRoom() { return loops_[rooms_++ % loops_.size()]; }
  asio::io_context& ForConnection() { return loops_[connections_++ % loops_.size()].context(); }

  /// For indexing levels. What has not started when the pool goes is dropped.
  asio::thread_pool& background() { return background_; }

  /// For messages that are too long to parse on a loop.
  asio::thread_pool& parser() { return parser_; }

 private:
  asio::thread_pool background_{1};
  std::deque<EventLoop> loops_;
  asio::thread_pool parser_{loops_.size() + 3};  // so that a few flooding clients hold up no other
  std::jthread watchdog_;
  std::atomic<size_t> rooms_ = 0;
  std::atomic<size_t> connections_ = 0;
};

}  // namespace camdirector
