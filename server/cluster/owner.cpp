#include "cluster/owner.h"

#include <spdlog/spdlog.h>

#include "cluster/cluster_room.h"
#include "cluster/subjects.h"
#include "cluster/tick_receiver.h"

namespace camdirector {
namespace {

/// Nodes take a moment to say what they want, so at first they get everything.
constexpr std::chrono::seconds kGenerousFor{2};

/// How long an owner with no session waits for the publisher that it acquired the lease for.
constexpr std::chrono::seconds kEmptyPatience{1};

}  // namespace

Owner::Running::Running(Owner& owner, const Inheritance& inherited)
    : journal(owner.node_, owner.lease_, inherited, owner.mailbox_.address()),
      host(owner.lease_->session(), owner.node_.options, owner.node_.usage, owner, &journal),
      links(host, journal, owner.home_.number(), owner.node_.lease_length,
            [&owner](uint64_t room, const node::Down& down) { owner.Send(room, down); }) {}

Owner::Owner(const Node& node, std::shared_ptr<Lease> lease, std::shared_ptr<StoredSession> stored,
             ClusterRoom& home, PostToRoom post)
    : node_(node),
      lease_(std::move(lease)),
      home_(home),
      mailbox_(std::move(post)),
      ups_(node.bus.Subscribe(
          UpSubject(lease_->session()),
          mailbox_.HandlerFor<node::Up>([this](node::Up& up) { Receive(up, WallClock::now()); }))) {
  Beat(WallClock::now());
  if (stored) {
    StartTakeover(std::move(stored));
  } else {
    Begin({});
  }
}

void Owner::StartTakeover(std::shared_ptr<StoredSession> stored) {
  node_.read([this, stored = std::move(stored), lease = lease_,
              post = mailbox_.address()]() mutable {
    std::optional<Refusal> refusal;
    try {
      return post([this, takeover = std::make_shared<Takeover>(
                             std::exchange(stored, nullptr)->TakeOver(*lease))] {
        Begin(std::move(*takeover));
      });
    } catch (const Refusal& why) {
      spdlog::warn("session {} is left to another node: {}", lease->session(), why.what());
      refusal = why;
    } catch (const std::exception& fault) {
      spdlog::error("session {} cannot be taken over: {}", lease->session(), fault.what());
      if (lease->HoldsAt(WallClock::now()))
        refusal = Refusal(v1::CODE_BUSY, "this node could not take the session over; see its log");
    }
    post([this, refusal] {
      refusal_ = refusal;
      finished_ = true;
    });
  });
}

void Owner::Begin(Takeover takeover) {
  if (finished_) return;
  Running& running = running_.emplace(*this, takeover.inheritance);
  const WallTime now = WallClock::now();
  if (RestoredSession& restored = takeover.restored; restored.live) {
    spdlog::info("session {} taken over", lease_->session());
    node_.usage.metrics.Add(Metrics::kTakeovers);
    exact_ = restored.exact;
    const ByTier<std::vector<TickOutput>> doubtful = std::move(restored.doubtful);
    running.host.Continue(std::move(restored), now);
    for (const Tier tier : kTiers) {
      for (const TickOutput& tick : doubtful[tier]) Show(tier, tick);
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
    for (const Tier tier : kTiers) {
      recent_[tier].Resend(
          running_->links.TakeMissed(tier).value_or(UINT64_MAX), [&](const std::string& tick) {
            node_.bus.PublishBytes(AirSubject(lease_->session(), tier), tick, lease_->ends());
          });
    }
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
    if (node_.usage.draining && running.host.live() != nullptr) {
      if (!first_untrimmed_) first_untrimmed_ = running.journal.Bookmark(/*urgent=*/true);
      if (running.journal.confirmed() >= first_untrimmed_) heir_ = running.links.FindHeir();
    }
    retiring_ = running.host.live() != nullptr
                    ? heir_ != 0
                    : had_session_ || now - running.since > kEmptyPatience;
  }
  wake = std::min(wake, running.journal.Run(running.host, now));
  running.links.Flush();
  if (retiring_ && running.links.settled()) Resign(running.host.live() == nullptr);
  return wake;
}

void Owner::Resign(bool discard) {
  if (std::exchange(finished_, true)) return;
  resigned_ = true;
  if (!running_) {
    node_.new_write_queue()([lease = lease_] { lease->Release(); });
    return;
  }
  const LiveSession* live = running_->host.live();
  if (live != nullptr && !discard) spdlog::info("session {} handed over", lease_->session());
  running_->journal.Finish(running_->host, discard || live == nullptr, heir_);
}

void Owner::Show(Tier tier, const TickOutput& tick) {
  if (!running_) return;
  OwnerLinks& links = running_->links;
  if (tier == Tier::kPublic) running_->journal.NoteShownToSpectators();
  const bool generous = WallClock::now() - running_->since < kGenerousFor;
  const std::optional<TickParts>& wanted = links.wanted(tier);
  if (links.TakeWhole(tier) || (!wanted && !generous)) writers_[tier].StartAfresh();
  if (wanted || generous || tick.ended) {
    TickParts everything;
    everything.every_feed = everything.entities = everything.game_data = true;
    Relay(tier, tick, wanted && !generous ? *wanted : everything);
  }
  home_.Show({running_->journal.identity(), lease_->term(), exact_}, tier, tick);
}

void Owner::Relay(Tier tier, const TickOutput& tick, const TickParts& parts) {
  node::AiredTick message;
  message.set_term(lease_->term());
  message.set_identity(running_->journal.identity());
  message.set_exact(exact_);
  writers_[tier].Write(tick, parts, message);
  if (!tick.ended && tick.world->LevelAt(tick.time).level)
    running_->journal.Place(tick.world->LevelAt(tick.time), *message.mutable_level());
  std::string bytes = message.SerializeAsString();
  recent_[tier].Add(message.serial(), bytes, WallClock::now(),
                    node_.lease_length + kLongestResendWait);
  node_.bus.PublishBytes(AirSubject(lease_->session(), tier), std::move(bytes), lease_->ends());
}

bool Owner::BackedUp(WallTime now) const {
  return home_.BackedUp(now) || std::ranges::any_of(kTiers, [&](Tier tier) {
           const uint64_t written = writers_[tier].serial();
           return running_ && written > kMostTicksInFlight &&
                  written - kMostTicksInFlight > running_->links.ShownByAll(tier);
         });
}

}  // namespace camdirector
