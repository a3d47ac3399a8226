#pragma once

#include <deque>

#include "cluster/journal.h"
#include "cluster/tick_parts.h"
#include "host/ticks/session_host.h"

namespace camdirector {

/// The `Owner`'s end of every link, the ordered channel from one node's `Uplink`. It stands in for
/// those nodes' publishers, peers and operators in the `SessionHost`. A message to one of them
/// waits until NATS has stored the part of the log that caused it.
class OwnerLinks {
 public:
  using Send = std::function<void(uint64_t room, const node::Down&)>;

  /// `own_room` is the number of this node's room, whose watchers need no relay. A link that is
  /// silent for longer than `patience` is dropped.
  OwnerLinks(SessionHost& host, Journal& journal, uint64_t own_room, Seconds patience, Send send)
      : host_(host),
        journal_(journal),
        own_room_(own_room),
        patience_(patience),
        send_(std::move(send)) {}

  void Receive(node::Up& up, WallTime now);

  /// Drops links that have been silent for too long.
  void Expire(WallTime now);

  /// Sends what may go now.
  void Flush();

  /// Whether no message to a client still waits for the journal.
  bool settled() const { return unconfirmed_.empty(); }

  /// What the watchers on other nodes use. Empty if there are none.
  const std::optional<TickParts>& wanted(Tier tier) const { return wanted_[tier]; }

  /// Whether a node has asked for a tick that builds on no earlier one, since the last call.
  bool TakeWhole(Tier tier) { return std::exchange(whole_[tier], false); }

  /// The serial of the last tick that the slowest node has shown.
  uint64_t ShownByAll(Tier tier) const;

  /// The least serial after which a node has asked for the ticks again, since the last call.
  std::optional<uint64_t> TakeMissed(Tier tier) {
    return std::exchange(missed_after_[tier], std::nullopt);
  }

  /// Asks one other node that could take the session to prepare for that. Returns its room once it
  /// has, and until then 0.
  uint64_t FindHeir();

 private:
  class RemoteClient;

  struct Link {
    uint64_t number = 0;  // 0 once it has broken
    uint64_t received = 0;
    uint64_t sent = 0;
    WallTime heard;
    node::Interest interest;
    /// A line is one client's share of the link. The key is its number.
    std::map<uint64_t, std::shared_ptr<RemoteClient>> lines;
  };

  struct Outgoing {
    uint64_t room;
    node::Down down;
    uint64_t chapter = 0;  // the journal's chapter that must be stored first
  };

  void Take(uint64_t room, Link& link, node::Up& up, WallTime now);
  void TakeInterest(uint64_t room, Link& link, node::Interest& interest);
  void Hold(uint64_t room, node::Down down, bool urgent);
  void Dispatch(Outgoing outgoing);
  void Break(Link& link, WallTime now);
  void SumWants();

  SessionHost& host_;
  Journal& journal_;
  uint64_t own_room_;
  Seconds patience_;
  Send send_;
  std::map<uint64_t, Link> links_;  // by room
  std::deque<Outgoing> unconfirmed_;
  std::vector<Outgoing> held_back_;
  ByTier<std::optional<TickParts>> wanted_;
  ByTier<bool> whole_{};
  ByTier<std::optional<uint64_t>> missed_after_;
  uint64_t heir_ = 0;  // a room
};

}  // namespace camdirector
