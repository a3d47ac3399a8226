#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "host/wall_time.h"
#include "host/wire.h"

namespace camdirector {

/// The bounded queue between a session's thread and one connection's writer.
class Outbox {
 public:
  static constexpr uint64_t kMostTicks = 120;
  static constexpr size_t kMostFrameBytes = 2 << 20;
  static constexpr size_t kMostOtherBytes = 8 << 20;

  /// Queues a message that must arrive. False if too much of that kind is unread.
  bool Push(Bytes bytes);

  /// Queues a pose or an entity frame. When the queue is full, it replaces those of older ticks.
  /// Returns how many it replaced.
  size_t PushFrame(Bytes bytes, uint64_t tick);

  /// Queues the last message; later ones are ignored. False if there already is one.
  bool PushLast(Bytes bytes, bool drop_the_rest);

  /// True if the writer is idle and has work. The caller must then wake it.
  bool ClaimWriter();

  /// For the writer: replaces `batch` with the next messages. With none, the writer goes idle.
  void Take(std::vector<Bytes>& batch);

  /// The last message has been queued.
  bool closing() const;

  /// Since when the queue has been half full with nothing taken, if it is half full.
  std::optional<WallTime> BackedUpSince() const;

 private:
  struct Item {
    Bytes bytes;
    std::optional<uint64_t> tick;  // set on frames
  };

  bool FramesExceed(uint64_t ticks, size_t bytes) const;

  mutable std::mutex mutex_;
  std::deque<Item> items_;
  size_t frame_bytes_ = 0;
  size_t other_bytes_ = 0;
  uint64_t oldest_tick_ = 0;  // no later than that of the oldest queued frame
  uint64_t newest_tick_ = 0;
  WallTime last_taken_ = WallClock::now();
  bool writing_ = false;
  bool closing_ = false;
};

}  // namespace camdirector
