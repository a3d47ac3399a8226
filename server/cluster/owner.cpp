#include "cluster/owner.h"

#include <spdlog/spdlog.h>

#include "cluster/cluster_room.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

/// Nodes take a moment to say what they want, so at first they get everything.
constexpr std::chrono::seconds kGenerousFor{2};

/// How long an owner with no session waits for the publisher that it acquired the lease for.
constexpr std::chrono::seconds kEmptyPatience{1};

/// However short `reconnect_grace` is, senders get this long to find the session again.
constexpr Seconds kLeastGrace{5};

}  // namespace

Owner::Running::Running(Owner& owner, const Inheritance& inherited)
    : journal(owner.node_, owner.lease_, inherited, owner.mailbox_.address()),
      host(owner.lease_->session(), owner.node_.options, owner.node_.usage, owner, &journal),
      links(host, journal, owner.home_.number(), owner.node_.lease_length,
            [&owner](uint64_t room, const node::Down& down) { owner.Send(room, down); }) {}

Owner::Owner(const Node& node, std::shared_ptr<Lease> lease, bool has_log, ClusterRoom& home,
             PostToRoom post)
    : node_(node),
      lease_(std::move(lease)),
      home_(home),

      mailbox_(std::move(post)),
      ups_(node.bus.Subscribe(
          UpSubject(lease_->session()),
          mailbox_.HandlerFor<node::Up>([this](node::Up& up) { Receive(up, WallClock::now()); }))) {
  Beat(WallClock::now());
  if (has_log) {
    StartTakeover();
  } else {
    Begin({});
  }
}

void Owner::StartTakeover() {
  node_.read([this, &node = node_, lease = lease_, post = mailbox_.address()] {
    try {
      post([this, takeover = std::make_shared<Takeover>(TakeOver(node, *lease))] {
        Begin(std::move(*takeover));
      });
    } catch (const Refusal& refusal) {
      spdlog::warn("session {} is left to another node: {}", lease->session(), refusal.what());
      post([this, refusal] {
        refusal_ = refusal;
        Resign(/*discard=*/false);
      });
    } catch (const std::exception& fault) {
      // The lease is left to lapse, so that the next try is not at once.
      spdlog::error("session {} cannot be taken over: {}", lease->session(), fault.what());
      post([this] { finished_ = true; });
    }
  });
}

void Owner::Begin(Takeover takeover) {
  if (finished_) return;
  Running& running = running_.emplace(*this, takeover.inheritance);
  const WallTime now = WallClock::now();
  if (takeover.live) {
    spdlog::info("session {} taken over", lease_->session());
    node_.usage.metrics.Add(Metrics::kTakeovers);
    if (takeover.last_shown) takeover.live->CatchUpAfter(*takeover.last_shown, now);
    const Seconds grace(takeover.live->session().config()->reconnect_grace());
    for (Participant& sender : takeover.away)
      sender.expires = After(now, std::max(grace, kLeastGrace));
    running.host.Continue(std::move(takeover.live), takeover.away, std::move(takeover.held));
    for (const Tier tier : kTiers) {
      for (const TickOutput& tick : takeover.doubtful[tier]) Show(tier, tick);
    }
  }
  for (node::Up& up : std::exchange(early_, {})) Receive(up, now);
}

void Owner::Receive(node::Up& up, WallTime now) {
  if (finished_ || retiring_ || !lease_->HoldsAt(now)) return;
  if (up.term() == 0) Announce();
  if (up.term() != lease_->term()) return;
  if (running_) {
    running_->links.Receive(up, now);
  } else {
    early_.push_back(std::move(up));
  }
}

void Owner::Send(uint64_t room, const node::Down& down) {
  if (room == home_.number()) {
    home_.Receive(down);
  } else {
    node_.bus.Publish(DownSubject(room), down, lease_->ends());
  }
}

void Owner::Announce() {
  node::News news;
  news.set_term(lease_->term());
  node_.bus.Publish(NewsSubject(lease_->session()), news, lease_->ends());
}

void Owner::Beat(WallTime now) {
  next_beat_ = now + kBeatInterval;
  Announce();
  if (!running_) return;
  running_->links.Expire(now);
  if (!node_.usage.draining) return;
  node::Offer offer;
  offer.set_session(lease_->session());
  node_.bus.Publish(kOfferSubject, offer);
}

WallTime Owner::Run(WallTime now) {
  ticks_run_ = 0;
  if (!finished_ && (!lease_->HoldsAt(now) || (running_ && running_->journal.failed()))) {
    spdlog::warn("session {}: this node stops running it, since NATS has not confirmed its {}",
                 lease_->session(), lease_->HoldsAt(now) ? "log" : "lease");
    finished_ = true;
  }
  if (finished_) return kNever;
  if (now >= next_beat_) Beat(now);
  const WallTime wake = std::min(next_beat_, lease_->KeepUp(now));
  return running_ ? std::min(wake, RunSession(*running_, now)) : wake;
}

WallTime Owner::RunSession(Running& running, WallTime now) {
  WallTime wake = kNever;
  if (!retiring_) {
    had_session_ = had_session_ || running.host.live() != nullptr;
    wake = running.host.Run(now);
    ticks_run_ = running.host.ticks_run();
    retiring_ = running.host.live() != nullptr
                    ? node_.usage.draining && running.links.HasHeir()
                    : had_session_ || now - running.since > kEmptyPatience;
  }
  wake = std::min(wake, running.journal.Run(running.host, now));
  running.links.Flush();
  if (retiring_ && running.links.settled()) Resign(running.host.live() == nullptr);
  return wake;
}

void Owner::Resign(bool discard) {
  if (std::exchange(finished_, true)) return;
  if (!running_) {
    node_.new_write_queue()([lease = lease_] { lease->Release(); });
    return;
  }
  const LiveSession* live = running_->host.live();
  if (live != nullptr && !discard) spdlog::info("session {} handed over", lease_->session());
  running_->journal.Finish(running_->host, discard || live == nullptr);
}

void Owner::Show(Tier tier, const TickOutput& tick) {
  if (!running_) return;
  Journal& journal = running_->journal;
  OwnerLinks& links = running_->links;
  if (tier == Tier::kPublic && !tick.ended) journal.ShownToSpectators(tick);
  const bool generous = WallClock::now() - running_->since < kGenerousFor;
  const std::optional<TickParts>& wanted = links.wanted(tier);
  if (links.TakeWhole(tier) || (!wanted && !generous)) writers_[tier].StartAfresh();
  if (wanted || generous || tick.ended) {
    node::AiredTick message;
    message.set_term(lease_->term());
    message.set_identity(journal.identity());
    TickParts everything;
    everything.every_feed = everything.entities = everything.game_data = true;
    writers_[tier].Write(tick, wanted && !generous ? *wanted : everything, message);
    if (!tick.ended && tick.world->LevelAt(tick.time).level)
      journal.Place(tick.world->LevelAt(tick.time), *message.mutable_level());
    node_.bus.Publish(AirSubject(lease_->session(), tier), message, lease_->ends());
  }
  home_.Show(journal.identity(), tier, tick);
}

bool Owner::BackedUp(WallTime now) const {
  return home_.BackedUp(now) || std::ranges::any_of(kTiers, [&](Tier tier) {
           const uint64_t written = writers_[tier].serial();
           return running_ && written > kMostTicksInFlight &&
                  written - kMostTicksInFlight > running_->links.ShownByAll(tier);
         });
}

}  // namespace camdirector
