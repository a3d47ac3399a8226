#include "net/write_queue.h"

#include <boost/asio/post.hpp>

#include "net/connection.h"

namespace camdirector {

void WriteQueue::Scratch::Clear() {
  constexpr size_t kMostKeptBytes = 64 << 10;
  messages.clear();
  if (joined.capacity() > kMostKeptBytes) std::string().swap(joined);
}

void WriteQueue::Add(std::shared_ptr<Connection> connection) {
  const std::lock_guard lock(mutex_);
  added_.push_back(std::move(connection));
  if (!std::exchange(draining_, true)) asio::post(context_, [this] { Drain(); });
}

void WriteQueue::Drain() {
  if (next_ == taken_.size()) {
    taken_.clear();
    next_ = 0;
    const std::lock_guard lock(mutex_);
    taken_.swap(added_);
  }
  const size_t end = std::min(next_ + kWritesAtOnce, taken_.size());
  while (next_ < end) Write(std::move(taken_[next_++]));
  Submit();
  metrics_.Add(Metrics::kPosesSent, std::exchange(poses_, 0));

  const std::lock_guard lock(mutex_);
  draining_ = next_ < taken_.size() || !added_.empty();
  if (draining_) asio::post(context_, [this] { Drain(); });
}

void WriteQueue::Write(std::shared_ptr<Connection> connection) {
  Slot& slot = slots_[used_slots_];
  slot.bytes = connection->BeginWrite(slot.scratch, poses_);
  if (slot.bytes.empty()) return;
  if (const std::optional<int> socket = ring_ ? connection->plain_socket() : std::nullopt) {
    ring_->Add(*socket, slot.bytes);
    slot.connection = std::move(connection);
    ++used_slots_;
  } else {
    connection->EndWrite(slot.bytes, std::nullopt);
    slot.scratch.Clear();
  }
}

void WriteQueue::Submit() {
  if (std::exchange(used_slots_, 0) == 0) return;
  Slot* slot = slots_.data();
  for (const int result : ring_->Submit()) {
    std::exchange(slot->connection, nullptr)->EndWrite(slot->bytes, result);
    (slot++)->scratch.Clear();
  }
}

}  // namespace camdirector
