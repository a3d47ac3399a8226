#pragma once

#include <deque>
#include <map>

#include "host/ticks/lower_envelope.h"
#include "session/session.h"

namespace camdirector {

/// How long a buffer may be dry before a session is stale.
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

  /// The offset of a step, from the promptest data about that time or later. So a network stall
  /// inside the delay leaves no mark, while a stall of the game itself is replayed. Steps are asked
  /// for in order.
  std::optional<Seconds> OffsetOf(const Step& step);

  /// Real time to allow for the next snapshots of every sender that is not plainly slow.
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
