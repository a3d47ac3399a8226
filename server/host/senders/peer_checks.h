#pragma once

#include <map>

#include "host/ticks/game_clock.h"
#include "session/session.h"

namespace camdirector {

/// Holds peers, which are players' machines, to the server's limits and to the `peers` table of the
/// config. `Admission` runs it before a message is logged, so a stored log stays valid whatever the
/// rules become.
class PeerChecks {
 public:
  PeerChecks(const Session& session, const GameClock& clock, const Limits& limits)
      : session_(session), clock_(clock), limits_(limits) {}

  /// Throws `Refusal`. A message that passes counts towards the peer's rates.
  void Admit(SenderId peer, const v1::ClientMessage& message, WallTime now);

  /// Drops the counts of a peer that has left for good.
  void Forget(SenderId peer) { sent_.erase(peer); }

 private:
  /// What was sent for one second of game time. Rates go by game time, because all that is stamped
  /// with one time airs at once, whenever it arrived.
  struct Sent {
    size_t events = 0;
    size_t description_bytes = 0;
  };

  void AdmitSpawn(const Sender& peer, const v1::Spawn& spawn, const v1::PeerRules& rules);
  void AdmitEvent(const Sender& peer, const v1::Event& event, const v1::PeerRules& rules);
  void CheckLead(SenderId peer, Micros time, WallTime now) const;
  void CheckSpaceForEntity() const;
  void CheckInWorld(const Sender& peer, const v1::ClientMessage& message,
                    const v1::SessionConfig& config) const;
  Sent& SentAt(SenderId peer, Micros time);

  const Session& session_;
  const GameClock& clock_;
  const Limits& limits_;
  std::map<SenderId, std::map<Instant, Sent>> sent_;  // key 0 counts all peers together
};

}  // namespace camdirector
