#pragma once

#include "host/ticks/game_clock.h"

namespace camdirector {

/// Puts the times of a sender that has a clock of its own onto the game's clock. Such a
/// `Participant` holds one, and `SessionHost` passes its messages through it.
class OwnClock {
 public:
  OwnClock() = default;

  /// Goes on from another server's estimate, for the run that is being written.
  OwnClock(Micros offset, uint32_t run) : offset_(offset), run_(run), inherited_(true) {}

  /// Game time minus the sender's.
  Micros offset() const { return offset_; }

  /// Rewrites the times in a message. Returns the offset if the sender should be told of it.
  std::optional<Micros> Restamp(v1::ClientMessage& message, const Session& session,
                                const GameClock& clock, SenderId id, WallTime now);

 private:
  void Estimate(Micros own_time, Seconds live_offset, double speed, uint32_t run, WallTime now);
  static void KeepInOrder(v1::Snapshot& snapshot, const Session& session, SenderId id);

  LowerEnvelope arrivals_;
  Micros offset_{0};
  std::optional<Micros> told_;
  Micros last_own_time_{0};
  uint32_t run_ = 0;        // the run in which the offset was estimated
  bool inherited_ = false;  // the offset is another server's, and no snapshot has come since
  WallTime settled_at_;     // resent snapshots come late, so until then they move no estimate
};

}  // namespace camdirector
