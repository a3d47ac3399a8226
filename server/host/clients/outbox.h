#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "host/clients/wire.h"
#include "host/common/wall_time.h"

namespace camdirector {

/// The bounded queue between a session's thread and one connection's writer. Each `Client` owns
/// one.
class Outbox {
 public:
  static constexpr uint64_t kMostTicks = 120;
  static constexpr size_t kMostFrameBytes = 2 << 20;
  static constexpr size_t kMostOtherBytes = 8 << 20;

  /// With more unread than this, a reader gets no more game data until it has caught up.
  static constexpr size_t kMostUnreadForGameData = 512 << 10;

  /// Queues a message that cannot be skipped. False if too many such bytes are unread.
  /// `poses` is how many it has packed in it.
  bool Push(Bytes bytes, uint32_t poses = 0);

  /// Queues a pose or an entity frame. When the queue is full, it replaces those of older ticks.
  /// `tick` counts the ticks shown, from 1. Returns how many poses it replaced.
  size_t PushFrame(Bytes bytes, uint64_t tick, bool is_pose);

  /// Queues the last message; later ones are ignored. False if there already is one.
  bool PushLast(Bytes bytes, bool drop_the_rest);

  /// Flushes all that is queued. True if the writer is idle and now has work. The caller must then
  /// wake it.
  bool ClaimWriter();

  /// For the writer: replaces `batch` with the next flushed messages. With none, the writer goes
  /// idle. Returns how many poses they hold.
  size_t Take(std::vector<Bytes>& batch);

  /// For the writer: goes idle, unless more has been flushed since the last `Take`.
  bool Rest();

  /// The size of the queued messages that cannot be skipped.
  size_t other_bytes() const;

  /// Whether so much is queued that waiting for more would save no write.
  bool FillsAWrite() const;

  /// Whether the last message has been queued.
  bool closing() const { return closing_; }

  /// When this call first found the queue half full of frames, since the last `Take`. Empty if the
  /// queue is less full than that.
  std::optional<WallTime> BackedUpSince(WallTime now);

 private:
  struct Item {
    Bytes bytes;
    uint64_t tick = 0;  // of a frame; 0 for the rest
    uint32_t poses = 0;
  };

  bool FramesExceed(uint64_t ticks, size_t bytes) const;

  mutable std::mutex mutex_;
  std::vector<Item> items_;
  size_t frame_bytes_ = 0;
  size_t other_bytes_ = 0;
  uint64_t oldest_tick_ = 0;  // no later than that of the oldest queued frame
  uint64_t newest_tick_ = 0;
  std::optional<WallTime> backed_up_since_;
  bool flushed_ = false;  // some of `items_` should go now, and the rest may go with them
  bool writing_ = false;
  std::atomic<bool> closing_ = false;
};

}  // namespace camdirector
