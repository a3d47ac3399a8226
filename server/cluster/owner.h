#pragma once

#include "cluster/bus.h"
#include "cluster/owner_links.h"
#include "cluster/recent_ticks.h"
#include "cluster/takeover.h"
#include "cluster/tick_writer.h"

namespace camdirector {

class ClusterRoom;

/// Runs a session for the whole cluster. A `ClusterRoom` has one for as long as this node holds the
/// session's lease, the sole right to run it.
class Owner final : private TickSink {
 public:
  /// `home` is the room that it lives in, whose clients it reaches without NATS.
  /// With `stored`, it first takes that session over, off this thread.
  Owner(const Node& node, std::shared_ptr<Lease> lease, std::shared_ptr<StoredSession> stored,
        ClusterRoom& home, PostToRoom post);

  void Receive(node::Up& up, WallTime now);

  /// Airs what is due, and returns when to call again.
  WallTime Run(WallTime now);

  /// Hands the session to another node at once. With `discard`, it ends the session instead.
  void Resign(bool discard);

  /// Whether this owner has stopped, so that its room must drop it.
  bool finished() const { return finished_; }

  /// Whether its release of the lease is on the way. Otherwise, once it has finished, its room
  /// must see to that.
  bool resigned() const { return resigned_; }

  /// Read once it has finished: why this node could not take the session over, if it refused to.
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

  void StartTakeover(std::shared_ptr<StoredSession> stored);
  void Begin(Takeover takeover);
  void Send(uint64_t room, const node::Down& down);
  void Relay(Tier tier, const TickOutput& tick, const TickParts& parts);
  void Announce();
  void Beat(WallTime now);
  WallTime RunSession(Running& running, WallTime now);

  const Node& node_;
  std::shared_ptr<Lease> lease_;
  ClusterRoom& home_;
  Mailbox mailbox_;
  Bus::Subscription ups_;
  std::vector<node::Up> early_;  // messages that came during the takeover
  std::optional<Running> running_;
  ByTier<TickWriter> writers_;
  ByTier<RecentTicks> recent_;
  std::optional<Refusal> refusal_;
  /// The first chapter of a drain. Once that is stored, nothing more is deleted under an heir.
  std::optional<uint64_t> first_untrimmed_;
  WallTime next_beat_;
  int ticks_run_ = 0;
  bool had_session_ = false;
  bool retiring_ = false;  // it takes nothing more, and waits for the journal
  bool finished_ = false;
  bool resigned_ = false;
  bool exact_ = false;  // as in `RestoredSession`
  uint64_t heir_ = 0;   // the room that is ready to take the session
};

/// How often an owner announces that it is alive, and each node tells the owner what it wants.
inline constexpr std::chrono::milliseconds kBeatInterval{500};

}  // namespace camdirector
