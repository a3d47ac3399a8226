#pragma once

#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/thread_pool.hpp>
#include <deque>
#include <thread>
#include <utility>

namespace camdirector {

namespace asio = boost::asio;

/// Threads that each run one `io_context`. What lives on one of them needs no lock.
class ThreadPool {
 public:
  explicit ThreadPool(size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { Join(); }

  /// Waits until every thread has run out of work.
  void Join();

  asio::io_context& ForSession() { return workers_[sessions_++ % workers_.size()].context; }
  asio::io_context& ForConnection() { return workers_[connections_++ % workers_.size()].context; }

  /// One more thread, for slow work. What has not started when the pool goes is dropped.
  asio::thread_pool& background() { return background_; }

 private:
  struct Worker {
    asio::io_context context{1};
    asio::executor_work_guard<asio::io_context::executor_type> guard{context.get_executor()};
    std::thread thread;
  };

  asio::thread_pool background_{1};
  std::deque<Worker> workers_;
  std::atomic<size_t> sessions_ = 0;
  std::atomic<size_t> connections_ = 0;
};

}  // namespace camdirector
