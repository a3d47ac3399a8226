#include "cluster/cluster_room.h"

#include "cluster/subjects.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

using std::chrono::milliseconds;

/// A node that is this far behind the owner skips ahead, so that its queue stays bounded.
constexpr milliseconds kMostLag{2000};

/// An unused room keeps its link for this long, so that a console that polls finds the link up.
constexpr milliseconds kLinger{5000};

/// A sender waits for an owner for a lease's length and this much more.
constexpr Seconds kTakeoverPatience{4};

constexpr int kMostTicksAtOnce = 16;

/// Seconds of ticks at once, as after a gap, would overflow the watchers' outboxes. So past a short
/// burst, they are shown this many times faster than real time, which still outruns an owner that
/// is catching up.
constexpr double kBacklogSpeed = 2 * kCatchUpSpeed;
constexpr milliseconds kLongestBurst{25};

constexpr milliseconds kWaitingRetry{2};

}  // namespace

ClusterRoom::ClusterRoom(const Node& node, std::string name, PostToRoom post)
    : node_(node),
      name_(std::move(name)),
      mailbox_(std::move(post)),
      audiences_(node.options, node.usage.metrics),
      uplink_(name_, number_, node.lease_length + kTakeoverPatience,
              [this](node::Up& up) { SendUp(up); }) {}

void ClusterRoom::Listen() {
  last_used_ = WallClock::now();
  if (!subscriptions_.empty()) return;
  subscriptions_ = {
      node_.bus.Subscribe(NewsSubject(name_),
                          mailbox_.HandlerFor<node::News>([this](auto& news) { OnNews(news); })),
      node_.bus.Subscribe(DownSubject(number_),
                          mailbox_.HandlerFor<node::Down>([this](auto& down) { Receive(down); }))};
}

void ClusterRoom::OpenRelay(Tier tier) {
  interest_changed_ = interest_changed_ || !relays_[tier];
  if (relays_[tier]) return;
  relays_[tier].emplace(node_, name_, mailbox_.address()).ticks = node_.bus.Subscribe(
      AirSubject(name_, tier), [this, tier, post = mailbox_.address()](std::string bytes) {
        post([this, tier, bytes = std::move(bytes), came = WallClock::now()] {
          OnTick(tier, bytes, came);
        });
      });
}

void ClusterRoom::OnTick(Tier tier, const std::string& bytes, WallTime came) {
  std::optional<TierRelay>& relay = relays_[tier];
  node::AiredTick tick;
  if (!tick.ParseFromString(bytes) || !Hear(tick.term()) || !relay) return;
  if (tick.speed() == 0 || tick.ended() || WallClock::now() - came < kMostLag) {
    relay->receiver.Add(std::move(tick), came);
  } else {
    relay->receiver.SkipAhead();
  }
}

void ClusterRoom::Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) {
  Listen();
  if (!Streams(hello.role())) {
    OpenRelay(TierOf(hello.role()));
    audiences_.Join(client, hello);
  }
  if (IsParticipant(hello.role())) uplink_.Join(client, std::move(hello), now);
}

void ClusterRoom::Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
                          WallTime now) {
  if (Watcher* watcher = audiences_.Find(&client)) {
    std::optional<TierRelay>& relay = relays_[TierOf(watcher->role())];
    std::vector<v1::ClientMessage> commands;
    audiences_.Receive(*watcher, std::move(messages),
                       [&](v1::ClientMessage command) { commands.push_back(std::move(command)); });
    messages = std::move(commands);
    if (relay) {
      const TickParts before = relay->parts;
      watcher->ForEachNeed([&](const Need& need) { relay->parts.Add(need); });
      interest_changed_ = interest_changed_ || relay->parts != before;
    }
  }
  uplink_.Deliver(client, std::move(messages), std::move(taken), now);
}

void ClusterRoom::Leave(const Client* client, WallTime /*now*/) {
  uplink_.Leave(client);
  audiences_.Leave(client);
}

void ClusterRoom::Describe(v1::Role role, Told told, WallTime now) {
  Listen();
  TellInterest();  // so that the answer counts this node's watchers correctly
  uplink_.Describe(role, false, std::move(told), now);
}

void ClusterRoom::Recall(v1::Role role, Told told, WallTime now) {
  Listen();
  uplink_.Describe(role, true, std::move(told), now);
}

void ClusterRoom::SendUp(node::Up& up) {
  if (!owner_) {
    node_.bus.Publish(UpSubject(name_), up);
    return;
  }
  mailbox_.address()([this, held = std::make_shared<node::Up>(std::move(up))] {
    if (owner_) owner_->Receive(*held, WallClock::now());
  });
}

void ClusterRoom::Receive(const node::Down& down) {
  if (!uplink_.Receive(down)) Follow(uplink_.term());
  if (down.prepare() && !owner_ && !heir_ && !WhyFull())
    heir_.emplace(node_, name_, mailbox_.address());
}

void ClusterRoom::Show(const TickMerger::Source& source, Tier tier, const TickOutput& tick) {
  audiences_.audience(tier).set_contents(nullptr);
  if (std::optional<TierRelay>& relay = relays_[tier])
    relay->merger.Show(source, tick, tier, audiences_);
}

bool ClusterRoom::Hear(uint64_t term) {
  if (term < least_term_ || (owner_ && term == least_term_)) return false;
  least_term_ = term;
  heard_ = WallClock::now();
  owner_.reset();
  if (term != uplink_.term()) Follow(term);
  return true;
}

void ClusterRoom::Follow(uint64_t term) {
  uplink_.Connect(term);
  vacant_ = false;
  if (term != 0) offered_since_ = kNever;
  interest_changed_ = true;
  if (next_lookup_ != kNever) next_lookup_ = {};
}

WallTime ClusterRoom::Run(WallTime now) {
  WallTime wake = owner_ ? owner_->Run(now) : kNever;
  if (owner_ && owner_->finished()) DropOwner(now);
  audiences_.set_session_load(owner_ ? owner_->load() : 0);
  for (const Tier tier : kTiers) wake = std::min(wake, RunRelay(tier, now));
  RunHeir(now);
  NoteRelaying(!owner_ && std::ranges::any_of(relays_, [](const auto& relay) {
    return relay && relay->merger.running();
  }));
  if (owner_ || heir_ || audiences_.size() > 0 || !uplink_.empty()) last_used_ = now;
  if (now - last_used_ > kLinger && next_lookup_ != kNever) {
    subscriptions_.clear();
    Follow(0);
    return kNever;
  }
  if (!owner_) wake = std::min(wake, RunLookup(now));
  if (now >= next_beat_) Beat(now);
  if (interest_changed_) TellInterest();
  return std::min(wake, next_beat_);
}

void ClusterRoom::NoteRelaying(bool relaying) {
  if (std::exchange(relaying_, relaying) == relaying) return;
  relaying ? ++node_.usage.relayed_sessions : --node_.usage.relayed_sessions;
}

WallTime ClusterRoom::RunRelay(Tier tier, WallTime now) {
  std::optional<TierRelay>& relay = relays_[tier];
  if (!relay) return kNever;
  int count = 0;
  for (; count < kMostTicksAtOnce && relay->paced_until <= now + kLongestBurst; ++count) {
    const auto next = relay->receiver.Next(relay->parts.level, [&] { return BackedUp(now); });
    if (!next) break;
    if (next->tick.speed > 0) {
      relay->paced_until = After(std::max(relay->paced_until, now),
                                 next->tick.tick_length() / next->tick.speed / kBacklogSpeed);
    }
    // Ticks left over from an earlier owner must not follow those of this node's own owner.
    if (owner_ && relay->merger.Has(uplink_.term())) continue;
    audiences_.audience(tier).set_contents(next->parts);
    relay->merger.Show(next->source, next->tick, tier, audiences_);
  }
  interest_changed_ = interest_changed_ || relay->receiver.has_news();
  if (audiences_.audience(tier).size() == 0) {
    relay.reset();
    interest_changed_ = true;
    return kNever;
  }
  if (relay->receiver.empty()) return kNever;
  return count == kMostTicksAtOnce ? now : now + kWaitingRetry;
}

void ClusterRoom::Beat(WallTime now) {
  next_beat_ = now + kBeatInterval;
  uplink_.Expire(now);
  for (const Tier tier : kTiers) {
    std::optional<TierRelay>& relay = relays_[tier];
    if (!relay) continue;
    relay->parts = {};
    audiences_.audience(tier).ForEachNeed([&](const Need& need) { relay->parts.Add(need); });
  }
  interest_changed_ = true;
}

void ClusterRoom::TellInterest() {
  interest_changed_ = false;
  node::Interest interest;
  interest.set_may_own(!WhyFull());
  interest.set_prepared(told_prepared_ = heir_ && heir_->ready());
  for (const Tier tier : kTiers) {
    std::optional<TierRelay>& relay = relays_[tier];
    if (!relay) continue;
    node::Wants& wants =
        tier == Tier::kCrew ? *interest.mutable_crew() : *interest.mutable_spectators();
    wants.set_watchers(audiences_.audience(tier).size());
    wants.mutable_feeds()->Assign(relay->parts.feeds.begin(), relay->parts.feeds.end());
    wants.set_every_feed(relay->parts.every_feed);
    wants.set_entities(relay->parts.entities);
    wants.set_game_data(relay->parts.game_data);
    relay->receiver.Report(uplink_.term(), wants);
  }
  uplink_.Tell(std::move(interest));
}

void ClusterRoom::Clear(const Refusal& reason) {
  // An internal fault would only come again on the next node, so it ends the session.
  if (owner_) owner_->Resign(reason.code() == v1::CODE_INTERNAL);
  owner_.reset();
  heir_.reset();
  NoteRelaying(false);
  uplink_.Clear(reason);
  for (const Tier tier : kTiers) {
    audiences_.audience(tier).Dismiss(reason);
    relays_[tier].reset();
  }
  subscriptions_.clear();
  last_used_ = {};
}

}  // namespace camdirector
