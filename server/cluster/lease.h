#pragma once

#include <atomic>
#include <mutex>

#include "cluster/node.h"

namespace camdirector {

/// This node's right to run one session. Any thread may call it.
class Lease : public std::enable_shared_from_this<Lease> {
 public:
  /// `asked` is from before the call that acquired it.
  Lease(const Node& node, std::string session, uint64_t term, WallTime asked);

  const std::string& session() const { return session_; }
  uint64_t term() const { return term_; }

  /// By this node's own clock, and well before NATS could let another have it.
  WallTime ends() const { return ends_; }
  bool HoldsAt(WallTime now) const { return now < ends() && !cut_off(); }

  /// NATS has been out of reach, so other nodes have missed ticks that only a new term airs again.
  bool cut_off() const;

  /// For its room's thread, so that a room that is stuck loses it. Returns when to call again.
  WallTime KeepUp(WallTime now);

  /// Lets another node have it at once, if NATS can be told, and says so. It waits for that.
  void Release();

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
