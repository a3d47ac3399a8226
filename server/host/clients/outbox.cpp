#include "host/clients/outbox.h"

#include <algorithm>
#include <utility>

namespace camdirector {
namespace {

/// What is being written can no longer be replaced, so a batch is kept small.
constexpr size_t kBatchBytes = 64 << 10;

/// Small messages cost more to hold than their length.
constexpr size_t kItemBytes = 96;

constexpr size_t kMostSpareItems = 1024;

size_t CostOf(const Bytes& bytes) { return bytes->size() + kItemBytes; }

}  // namespace

bool Outbox::Push(Bytes bytes, uint32_t poses) {
  const std::lock_guard lock(mutex_);
  if (closing_) return true;
  if (other_bytes_ > kMostOtherBytes) return false;
  other_bytes_ += CostOf(bytes);
  items_.push_back({std::move(bytes), 0, poses});
  return true;
}

size_t Outbox::PushFrame(Bytes bytes, uint64_t tick, bool is_pose) {
  const std::lock_guard lock(mutex_);
  if (closing_) return 0;
  size_t replaced = 0;
  if (std::exchange(newest_tick_, tick) != tick && FramesExceed(kMostTicks, kMostFrameBytes)) {
    for (const Item& item : items_) replaced += item.tick != 0 ? item.poses : 0;
    std::erase_if(items_, [](const Item& item) { return item.tick != 0; });
    frame_bytes_ = 0;
  }
  if (frame_bytes_ == 0) oldest_tick_ = tick;
  frame_bytes_ += CostOf(bytes);
  items_.push_back({std::move(bytes), tick, is_pose ? 1U : 0U});
  return replaced;
}

bool Outbox::PushLast(Bytes bytes, bool drop_the_rest) {
  const std::lock_guard lock(mutex_);
  if (closing_.exchange(true)) return false;
  if (drop_the_rest) {
    items_.clear();
    frame_bytes_ = other_bytes_ = 0;
  }
  other_bytes_ += CostOf(bytes);
  items_.push_back({std::move(bytes)});
  flushed_ = true;
  return true;
}

bool Outbox::ClaimWriter() {
  const std::lock_guard lock(mutex_);
  flushed_ = !items_.empty();
  return flushed_ && !std::exchange(writing_, true);
}

size_t Outbox::Take(std::vector<Bytes>& batch) {
  size_t poses = 0;
  batch.clear();
  const std::lock_guard lock(mutex_);
  auto item = items_.begin();
  for (size_t size = 0; flushed_ && item != items_.end() && size < kBatchBytes; ++item) {
    size += item->bytes->size();
    poses += item->poses;
    (item->tick != 0 ? frame_bytes_ : other_bytes_) -= CostOf(item->bytes);
    oldest_tick_ = std::max(oldest_tick_, item->tick);
    batch.push_back(std::move(item->bytes));
  }
  items_.erase(items_.begin(), item);
  if (items_.empty() && items_.capacity() > kMostSpareItems) items_.shrink_to_fit();
  flushed_ = flushed_ && !items_.empty();
  writing_ = !batch.empty();
  backed_up_since_.reset();
  return poses;
}

bool Outbox::Rest() {
  const std::lock_guard lock(mutex_);
  writing_ = flushed_;
  return !writing_;
}

size_t Outbox::other_bytes() const {
  const std::lock_guard lock(mutex_);
  return other_bytes_;
}

bool Outbox::FillsAWrite() const {
  const std::lock_guard lock(mutex_);
  return frame_bytes_ + other_bytes_ >= kBatchBytes;
}

std::optional<WallTime> Outbox::BackedUpSince(WallTime now) {
  const std::lock_guard lock(mutex_);
  if (!FramesExceed(kMostTicks / 2, kMostFrameBytes / 2) && other_bytes_ <= kMostUnreadForGameData)
    return std::nullopt;
  if (!backed_up_since_) backed_up_since_ = now;
  return backed_up_since_;
}

bool Outbox::FramesExceed(uint64_t ticks, size_t bytes) const {
  // The frame before a cut comes a tick late, so the newest can be older than the oldest.
  return frame_bytes_ > 0 && (newest_tick_ >= oldest_tick_ + ticks || frame_bytes_ > bytes);
}

}  // namespace camdirector
