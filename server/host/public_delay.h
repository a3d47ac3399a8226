#pragma once

#include <deque>

#include "host/wall_time.h"
#include "session/tick_output.h"

namespace camdirector {

/// Holds each tick back from spectators for the session's `public_delay`.
class PublicDelay {
 public:
  void Push(TickOutput tick, WallTime now);

  /// The next tick, if its time has come. After the delay has been shortened, that is the newest
  /// such tick, marked as a cut on every feed.
  std::optional<TickOutput> Pop(WallTime now);

  WallTime NextDue() const;

  /// The last tick pushed that has pictures. Null if it holds none.
  const TickOutput* newest() const;

  /// The session has been reopened, so spectators must not be told that it ended.
  void CancelEnd();

 private:
  struct Held {
    TickOutput tick;
    WallTime pushed;
    double delay;  // s of game time

    WallTime Due() const { return After(pushed, Seconds(tick.speed > 0 ? delay / tick.speed : 0)); }
  };

  std::deque<Held> held_;
  std::vector<GameEvent> last_events_;  // of a cancelled end
  uint32_t skips_ = 0;                  // added to every shot number
};

}  // namespace camdirector
