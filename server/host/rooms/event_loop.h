#pragma once

#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <future>
#include <list>
#include <mutex>

namespace camdirector {

namespace asio = boost::asio;

/// Runs the handlers of one `io_context`, one at a time, so that what lives on it needs no lock.
/// `ThreadPool` owns the loops, and `RoomRunner` runs rooms on them.
///
/// No room can hold it up for long. If one does not return, a new thread takes the loop over, and
/// the old one is left to finish that room's work and then ends.
class EventLoop {
 public:
  EventLoop();

  asio::io_context& context() { return context_; }

  /// Runs `work` so that a new thread can take the loop over if it is slow. Call this from a
  /// handler, as the last thing that it does. `work` must touch nothing that another handler does,
  /// and must not throw. `done` then gets its result, on whichever thread has the loop by then.
  template <typename Work, typename Done>
  void RunIsolated(const Work& work, Done done) {
    uint64_t run = running_ = ++runs_;
    const auto result = work();
    if (running_.compare_exchange_strong(run, 0)) return done(result);
    asio::post(context_, [done = std::move(done), result] { done(result); });
    throw TakenOver();
  }

  /// Called regularly, by one other thread. Takes the loop over if it is in the same isolated work
  /// as at the last call.
  void ReplaceIfStuck();

  /// Lets the loop end once it has run out of work.
  void Release() { guard_.reset(); }

  /// Waits until the loop has ended, after `Release`.
  void Join();

 private:
  /// Unwinds a thread that no longer has the loop.
  struct TakenOver {};

  void Run();

  // With a hint of one thread, Asio would hide what the old thread posts from the new one.
  asio::io_context context_{2};
  asio::executor_work_guard<asio::io_context::executor_type> guard_{context_.get_executor()};
  uint64_t runs_ = 0;
  std::atomic<uint64_t> running_ = 0;  // the number of the isolated work under way, or 0
  uint64_t last_seen_ = 0;             // of `running_`, by `ReplaceIfStuck`
  std::mutex mutex_;
  std::list<std::future<void>> threads_;
};

}  // namespace camdirector
