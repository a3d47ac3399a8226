#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "camdirector/v1/segments.pb.h"

namespace camdirector::client {

/// The messages of one feed's segments that wait to be played, a tick at a time.
class TickQueue {
 public:
  using Messages = std::vector<v1::ServerMessage>;

  /// What is added next does not follow on. Its game data starts at a key, and its first frame is a
  /// cut unless it is that of the very next tick. Frames before `from_tick` are left out.
  void Break(std::optional<uint64_t> from_tick, bool cuts);

  void Add(v1::Pack pack);

  /// Leaves out the frames and events of ticks that have been played, and keeps what the rest need.
  void SkipThrough(uint64_t tick);

  size_t size() const { return ticks_.size(); }
  uint64_t next_tick() const { return ticks_.front().back().frame().tick(); }
  Messages TakeTick();

  /// What came after the last frame.
  Messages TakeRest();

  /// Of the last frame that was added.
  std::optional<uint64_t> last_tick() const { return last_tick_; }

  /// Whether it holds no more than a second, so that the next segment should be fetched.
  bool is_low() const { return size() <= tick_rate_; }

 private:
  void Add(v1::ServerMessage message);

  std::deque<Messages> ticks_;  // each ends with its frame
  Messages unfinished_;
  std::optional<uint64_t> last_tick_;
  uint64_t from_tick_ = 0;
  bool after_break_ = false;
  bool cuts_ = false;
  bool wants_key_ = false;
  size_t tick_rate_ = 0;
};

}  // namespace camdirector::client
