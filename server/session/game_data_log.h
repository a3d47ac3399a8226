#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "math/game_time.h"

namespace camdirector {

// Keeps the game's own bytes. `GameDataIntake` writes an epoch's log, each tick has views of it,
// and a `GameDataCursor` reads those in order.

/// One message of game data.
struct GameDatum {
  Micros time{0};
  std::string data;
  bool key = false;
  bool restart = false;  // a key with a gap before it

  Micros reached{0};                  // when it airs: its time, unless it came late or out of order
  Micros paused_at = Micros::min();   // the start of the pause in which it was sent
  std::optional<uint64_t> start_key;  // the number of its key, unless that is too far back

  /// The memory that it takes, to within the allocator's overhead.
  size_t bytes() const { return data.size() + 128; }
};

/// One epoch's game data, numbered from 0 in the order sent. The oldest may have been forgotten.
class GameDataLog {
 public:
  explicit GameDataLog(uint32_t epoch, uint64_t begin = 0) : epoch_(epoch), begin_(begin) {}

  uint32_t epoch() const { return epoch_; }
  uint64_t begin() const { return begin_; }
  uint64_t end() const { return begin_ + items_.size(); }
  const GameDatum& operator[](uint64_t number) const { return items_.at(number - begin_); }
  size_t bytes() const { return bytes_; }

  void Add(GameDatum datum);

  /// The number of the first item that is later than `time`, or else `end`.
  uint64_t EndAt(Micros time) const;

  /// The number of the key from which a watcher can start, to be shown all before `end`.
  std::optional<uint64_t> KeyBefore(uint64_t end) const;

  void ForgetBefore(uint64_t number);

  /// Numbers the items anew, so that the log ends at `end`. That is no less than their count.
  void Renumber(uint64_t end);

 private:
  uint32_t epoch_;
  uint64_t begin_;
  std::deque<GameDatum> items_;
  size_t bytes_ = 0;
};

/// The game data that one feed has come to on one tick. The log may hold more, which is the future.
struct GameDataView {
  std::shared_ptr<const GameDataLog> log;  // null if the epoch has none
  uint64_t end = 0;
  std::optional<uint64_t> key;  // from which a watcher can start

  static GameDataView Of(const std::shared_ptr<const GameDataLog>& log, uint64_t end) {
    return {log, end, log->KeyBefore(end)};
  }
};

}  // namespace camdirector
