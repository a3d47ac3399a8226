#pragma once

#include <deque>
#include <map>

#include "host/ticks/lower_envelope.h"
#include "session/session.h"

namespace camdirector {

/// How long a session waits for the game's data before its frames are marked stale.
inline constexpr Seconds kStaleAfter{0.25};

/// Real time minus game time, with the game's speed taken out.
inline Seconds OffsetBetween(WallTime wall, Micros game, double speed) {
  return wall.time_since_epoch() - Seconds(game) / speed;
}

/// Learns from arrival times when the game reached each instant, and how much buffer it needs.
/// `LiveSession` feeds it, and `Pacer`, `OwnClock` and `PeerChecks` read it. An offset is what
/// `OffsetBetween` gives, and the leader is the sender whose clock counts as the game's.
class GameClock {
 public:
  /// Call after each snapshot or resume that the session has taken.
  void Observe(const Session& session, SenderId id, bool own_clock, WallTime now);
  void Forget(SenderId id);

  /// Real time minus game time for a step, by the least late of the data for that time or after it.
  /// So a network stall that is shorter than the delay never shows, while a stall of the game
  /// itself does. Ask for steps in order.
  std::optional<Seconds> OffsetOf(const Step& step);

  /// Real time to allow for the next snapshots of each sender, leaving out those that need more
  /// than `kStaleAfter`.
  Seconds buffer() const { return buffer_; }

  /// The offset of the game now. Empty if sender `id` is itself the leader, or if nothing is known
  /// of that run.
  std::optional<Seconds> LiveOffsetFor(SenderId id, uint32_t run) const;

 private:
  struct Mark {
    uint32_t run;
    Micros time;
    Seconds offset;
  };

  struct Rhythm {
    uint32_t run = 0;
    Micros complete{0};
    Seconds usual_interval{0};  // 0 until known
    Seconds long_interval{0};   // a fading peak, for uneven senders
    Seconds lateness{0};        // behind the leader; a fading peak
  };

  bool Leads(const Sender& sender, bool own_clock, uint32_t run);
  static void Learn(Rhythm& rhythm, Seconds interval, Seconds lateness);
  void SizeBuffer();
  void AddMark(const Mark& mark);

  std::deque<Mark> marks_;  // within a run, offsets rise
  std::map<SenderId, Rhythm> rhythms_;
  Seconds buffer_{0.05};  // this default holds until an interval has been measured
  LowerEnvelope live_;
  uint32_t live_run_ = 0;
  SenderId leader_ = 0;
  int leader_rank_ = 0;
};

}  // namespace camdirector
