#pragma once

#include "cluster/messages.h"
#include "cluster/tick_parts.h"

namespace camdirector {

// Carries game data from a session's owner to the other nodes, for `TickWriter` and `TickReader`.
// A node keeps it from the last key on, so that it can start its own watchers from there.

/// Adds to each relayed tick the game data that has come due since the one before.
class GameDataWriter {
 public:
  /// In a message that is `whole`, it repeats all from the last key on.
  void Write(const TickOutput& tick, const TickParts& parts, node::AiredTick& message);

 private:
  std::map<std::string, GameDataCursor> cursors_;  // by a replay's output; "" for the time on air
};

/// Keeps what a `GameDataWriter` wrote, and gives each tick its views of that.
class GameDataReader {
 public:
  /// `tick` already has its epoch and its replays.
  void Read(const node::AiredTick& message, TickOutput& tick);

 private:
  struct Kept {
    std::shared_ptr<GameDataLog> log;
    uint64_t needed_from = 0;  // by a watcher that has had the last tick, or starts after it
  };

  std::map<std::string, Kept> kept_;  // by a replay's output; "" for the time on air
};

}  // namespace camdirector
