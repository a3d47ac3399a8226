#include "host/rooms/thread_pool.h"

namespace camdirector {
namespace {

/// A room holds up its loop for between one and two of these.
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
  for (EventLoop& loop : loops_) loop.Join();  // of a thread that the watchdog started too late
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
