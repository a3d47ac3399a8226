#pragma once

#include "cluster/bus.h"
#include "cluster/owner_links.h"
#include "cluster/takeover.h"
#include "cluster/tick_writer.h"

namespace camdirector {

class ClusterRoom;

/// Runs a session for the whole cluster, for as long as this node has its lease.
class Owner final : private TickSink {
 public:
  /// `home` is the room that it lives in, whose clients it reaches without NATS.
  /// With `has_log`, it first rebuilds the session, off this thread.
  Owner(const Node& node, std::shared_ptr<Lease> lease, bool has_log, ClusterRoom& home,
        PostToRoom post);

  void Receive(node::Up& up, WallTime now);

  /// Airs what is due, and returns when to call again.
  WallTime Run(WallTime now);

  /// Leaves the session to another node at once, or with `discard`, to none.
  void Resign(bool discard);

  /// It has no more to do, and must be dropped.
  bool finished() const { return finished_; }

  /// Once it has finished: its lease may be released, since nothing is wrong with the session.
  bool cut_off() const { return lease_->cut_off(); }

  /// Once it has finished: why this node had no room for the session, if it had none.
  const std::optional<Refusal>& refusal() const { return refusal_; }

  int ticks_run() const { return ticks_run_; }

  /// As `SessionHost::load`.
  double load() const { return running_ ? running_->host.load() : 0; }

 private:
  /// What exists once any earlier session has been rebuilt.
  struct Running {
    Running(Owner& owner, const Inheritance& inherited);

    Journal journal;
    SessionHost host;
    OwnerLinks links;
    WallTime since = WallClock::now();
  };

  void Show(Tier tier, const TickOutput& tick) override;
  bool BackedUp(WallTime now) const override;

  void StartTakeover();
  void Begin(Takeover takeover);
  void Send(uint64_t room, const node::Down& down);
  void Announce();
  void Beat(WallTime now);
  WallTime RunSession(Running& running, WallTime now);

  const Node& node_;
  std::shared_ptr<Lease> lease_;
  ClusterRoom& home_;
  Mailbox mailbox_;
  Bus::Subscription ups_;
  std::vector<node::Up> early_;  // those that came during the revival
  std::optional<Running> running_;
  ByTier<TickWriter> writers_;
  std::optional<Refusal> refusal_;
  WallTime next_beat_;
  int ticks_run_ = 0;
  bool had_session_ = false;
  bool retiring_ = false;  // it takes nothing more, and waits for the journal
  bool finished_ = false;
};

/// Of news, and of each link's interest.
inline constexpr std::chrono::milliseconds kBeatInterval{500};

}  // namespace camdirector
