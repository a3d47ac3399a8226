#include "net/write_queue.h"

#include <boost/asio/post.hpp>

#include "net/connection.h"

namespace camdirector {
namespace {

/// After this many writes, ticks and reads on the same thread get their turn.
constexpr size_t kWritesAtOnce = 128;

}  // namespace

void WriteQueue::Add(std::shared_ptr<Connection> connection) {
  const std::lock_guard lock(mutex_);
  added_.push_back(std::move(connection));
  if (!std::exchange(draining_, true)) asio::post(context_, [this] { Drain(); });
}

void WriteQueue::Drain() {
  for (size_t written = 0; written < kWritesAtOnce; ++written) {
    if (next_ == taken_.size()) {
      taken_.clear();
      next_ = 0;
      const std::lock_guard lock(mutex_);
      taken_.swap(added_);
      draining_ = !taken_.empty();
      if (!draining_) break;
    }
    std::exchange(taken_[next_++], nullptr)->WriteNext(scratch_);
  }
  metrics_.Add(Metrics::kPosesSent, std::exchange(scratch_.poses, 0));
  if (!taken_.empty()) asio::post(context_, [this] { Drain(); });
}

}  // namespace camdirector
