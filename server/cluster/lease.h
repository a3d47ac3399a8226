#pragma once

#include <atomic>
#include <mutex>

#include "cluster/node.h"

namespace camdirector {

/// This node's right to run one session, which lapses unless it is renewed in NATS. `LookUp`
/// acquires it, `Owner` keeps it up, and `LogWriter` writes under it. Any thread may call it.
class Lease : public std::enable_shared_from_this<Lease> {
 public:
  /// `asked` is a time from before the call to NATS that acquired the lease.
  Lease(const Node& node, std::string session, uint64_t term, WallTime asked);

  const std::string& session() const { return session_; }
  /// The revision at which the lease was acquired. A later owner has a higher term.
  uint64_t term() const { return term_; }

  /// When the lease ends by this node's clock, which is before NATS could give it to another node.
  WallTime ends() const { return ends_; }
  bool HoldsAt(WallTime now) const { return now < ends() && !cut_off(); }

  /// Whether NATS has been out of reach since the lease began. With one replica it may then have
  /// lost the lease, and given it to another node.
  bool cut_off() const;

  /// Makes a call to NATS until it works. Throws its last `NatsError` once the lease has ended, or
  /// after twice a lease's length.
  void Insist(const std::function<void()>& call) const;

  /// Starts a renewal if one is due, and returns when to call again. Call it on the room's thread,
  /// so that a room that is stuck loses the lease.
  WallTime KeepUp(WallTime now);

  /// Gives the lease up, so that another node can have it at once, and tells the other nodes. It
  /// waits for NATS. If NATS cannot be told, the lease lapses by itself. `heir` is as in `News`.
  void Release(uint64_t heir = 0);

 private:
  void Renew();
  WallTime EndAfter(WallTime asked) const;

  const Node& node_;
  const std::string session_;
  const uint64_t term_;
  const WallTime began_;
  std::atomic<WallTime> ends_;
  std::atomic<bool> renewing_ = false;
  WallTime next_renewal_;

  std::mutex mutex_;  // held through each call to NATS
  uint64_t revision_;
  bool unsure_ = false;  // the last renewal failed, but may have had its effect
};

}  // namespace camdirector
