#include "host/recording/recording_queue.h"

#include <google/protobuf/message.h>

#include <utility>

namespace camdirector {
namespace {

/// Blocks are kept to about this size, since a reader holds a whole block in memory, and damage to
/// a file loses a whole block.
constexpr size_t kBlockBytes = 256 << 10;

}  // namespace

size_t RecordingQueue::Push(BlockKind kind, const google::protobuf::Message& message,
                            PlacedLevel level) {
  const size_t size = message.ByteSizeLong();
  const std::lock_guard lock(mutex_);
  if (bytes_ >= most_bytes_) {
    waiting_.dropped_bytes += size;
    lost_ = true;
    return bytes_;
  }
  std::deque<Item>& items = waiting_.items;
  // Protobuf parses two concatenated `Records` messages as one.
  if (kind != BlockKind::kRecords || items.empty() || items.back().kind != kind ||
      items.back().payload.size() >= kBlockBytes)
    items.push_back({kind, "", std::move(level), std::exchange(lost_, false)});
  message.AppendToString(&items.back().payload);
  return bytes_ += size;
}

void RecordingQueue::Close() {
  const std::lock_guard lock(mutex_);
  waiting_.last = true;
}

RecordingQueue::Taken RecordingQueue::Take() {
  const std::lock_guard lock(mutex_);
  bytes_ = 0;
  ++takes_;
  return std::exchange(waiting_, {});
}

}  // namespace camdirector
