#include "host/rooms/event_loop.h"

#include <spdlog/spdlog.h>

namespace camdirector {

EventLoop::EventLoop() {
  threads_.push_back(std::async(std::launch::async, [this] { Run(); }));
}

void EventLoop::Run() {
  try {
    context_.run();
  } catch (const TakenOver&) {
    // A new thread has taken the loop over, so this one ends.
  } catch (...) {
    std::terminate();  // as on any thread; a future would keep the fault to itself
  }
}

void EventLoop::ReplaceIfStuck() {
  const uint64_t run = running_;
  if (std::exchange(last_seen_, run) != run || run == 0) return;
  const std::lock_guard lock(mutex_);
  threads_.remove_if([](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  try {
    threads_.push_back(std::async(std::launch::async, [this, expected = run]() mutable {
      if (running_.compare_exchange_strong(expected, 0)) Run();
    }));
  } catch (const std::system_error& fault) {
    spdlog::error("a slow session holds up others, for want of a thread: {}", fault.what());
  }
}

void EventLoop::Join() {
  std::unique_lock lock(mutex_);
  while (!threads_.empty()) {
    std::future<void> thread = std::move(threads_.front());
    threads_.pop_front();
    lock.unlock();
    thread.get();
    lock.lock();
  }
}

}  // namespace camdirector
