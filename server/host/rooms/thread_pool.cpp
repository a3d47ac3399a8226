#include "host/rooms/thread_pool.h"

namespace camdirector {
namespace {

/// A stuck room holds up its loop for one to two of these intervals.
constexpr std::chrono::milliseconds kWatchdogInterval{10};

}  // namespace

ThreadPool::ThreadPool(size_t loops)
    : loops_(loops), watchdog_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::this_thread::sleep_for(kWatchdogInterval);
          for (EventLoop& loop : loops_) loop.ReplaceIfStuck();
        }
      }) {}

void ThreadPool::Join() {
  for (EventLoop& loop : loops_) loop.Release();
  for (EventLoop& loop : loops_) loop.Join();
  watchdog_ = {};
  for (EventLoop& loop : loops_) loop.Join();  // the watchdog may just have started a thread
  parser_.join();
  // Work posted to a loop that had already finished holds objects of the other loops.
  for (size_t ran = 1; ran > 0;) {
    ran = 0;
    for (EventLoop& loop : loops_) {
      loop.context().restart();
      ran += loop.context().poll();
    }
  }
}

}  // namespace camdirector
