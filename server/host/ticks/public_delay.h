#pragma once

#include <boost/circular_buffer.hpp>

#include "host/common/wall_time.h"
#include "session/tick_output.h"

namespace camdirector {

/// Holds each tick back from spectators for the session's `public_delay`. `SessionHost` owns it,
/// and a `Restorer` refills one from the log.
class PublicDelay {
 public:
  /// A tick that is `behind` because its session moved is held for that much less, and is never
  /// skipped.
  void Push(TickOutput tick, WallTime now, Seconds behind = Seconds(0));

  /// The next tick, if its time has come. After the delay has been shortened, that is the newest
  /// such tick, marked as a cut on every feed.
  std::optional<TickOutput> Pop(WallTime now);

  WallTime NextDue() const;

  /// The last tick pushed that has pictures. Null if it holds none.
  const TickOutput* newest() const;

  /// Drops a held final tick when the session is reopened, so that spectators are not told that it
  /// ended.
  void CancelEnd();

  /// How many cuts a shortened delay has added to every shot number.
  uint32_t skips() const { return skips_; }
  void set_skips(uint32_t skips) { skips_ = skips; }

 private:
  struct Held {
    TickOutput tick;
    WallTime pushed;
    double delay;  // s of game time
    bool behind;

    WallTime Due() const { return After(pushed, Seconds(tick.speed > 0 ? delay / tick.speed : 0)); }
  };

  boost::circular_buffer<Held> held_;   // a deque would allocate for each
  std::vector<GameEvent> last_events_;  // of a cancelled end
  uint32_t skips_ = 0;                  // added to every shot number
  bool shortened_ = false;              // since the last `Pop`
  WallTime last_pop_;
};

}  // namespace camdirector
