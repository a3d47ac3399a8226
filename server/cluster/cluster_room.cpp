#include "cluster/cluster_room.h"

#include "cluster/subjects.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

using std::chrono::milliseconds;

/// An owner that has been silent for this long is looked up. Nobody is told when a lease lapses.
constexpr milliseconds kSuspectAfter{1200};
constexpr milliseconds kLookupInterval{150};
constexpr milliseconds kVacantLookupInterval{2000};

/// After an outage, the other nodes must be listening again before a new owner airs anything.
constexpr milliseconds kReconnectSpread{1000};

/// A node that is this far behind the owner skips ahead, so that its queue stays bounded.
constexpr milliseconds kMostLag{2000};

/// An unused room keeps its link for this long, so that a console that polls finds the link up.
constexpr milliseconds kLinger{5000};

/// How long the other nodes leave a released session to the one that has prepared for it.
constexpr milliseconds kHeirsLead{1000};

/// How long a full node waits for another to start a session.
constexpr milliseconds kOfferPatience{2000};

/// A sender waits for an owner for a lease's length and this much more.
constexpr Seconds kTakeoverPatience{4};

constexpr int kMostTicksAtOnce = 16;

/// Ticks that have piled up are shown this many times faster than real time, which outruns an owner
/// that is itself catching up.
constexpr double kBacklogSpeed = 2 * kCatchUpSpeed;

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

void ClusterRoom::Adopt(bool is_new, WallTime now) {
  if (owner_ || WhyFull()) return;
  Listen();
  if (is_new) starts_until_ = now + kOfferPatience;
  if (vacant_ && next_lookup_ != kNever) next_lookup_ = now;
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

void ClusterRoom::OnNews(const node::News& news) {
  if (!Hear(news.term()) || !news.released()) return;
  ++least_term_;
  Follow(0);
  if (news.heir() != 0 && news.heir() != number_ && next_lookup_ != kNever)
    next_lookup_ = WallClock::now() + kHeirsLead;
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

void ClusterRoom::RunHeir(WallTime now) {
  if (heir_ && heir_->refusal()) {
    refusal_ = heir_->refusal();
    refused_until_ = After(now, node_.lease_length);
  }
  if (heir_ && (heir_->refusal() || heir_->Lapsed(now) || node_.usage.draining)) heir_.reset();
  interest_changed_ = interest_changed_ || told_prepared_ != (heir_ && heir_->ready());
}

void ClusterRoom::NoteRelaying(bool relaying) {
  if (std::exchange(relaying_, relaying) == relaying) return;
  relaying ? ++node_.usage.relayed_sessions : --node_.usage.relayed_sessions;
}

void ClusterRoom::DropOwner(WallTime now) {
  const bool resigned = owner_->resigned();
  if (!resigned) abandoned_term_ = least_term_;
  refusal_ = owner_->refusal();
  refused_until_ = After(now, node_.lease_length);
  owner_.reset();
  ++least_term_;
  Follow(0);
  if (resigned && node_.usage.draining && next_lookup_ != kNever) next_lookup_ = now + kHeirsLead;
}

WallTime ClusterRoom::RunRelay(Tier tier, WallTime now) {
  std::optional<TierRelay>& relay = relays_[tier];
  if (!relay) return kNever;
  Seconds played{0};  // what the ticks shown would take in real time
  int count = 0;
  for (; count < kMostTicksAtOnce && now >= relay->rest_until; ++count) {
    const auto next = relay->receiver.Next(relay->parts.level, [&] { return BackedUp(now); });
    if (!next) break;
    if (next->tick.speed > 0) played += next->tick.tick_length() / next->tick.speed;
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
  // Seconds of ticks at once, as after a gap, would overflow the watchers' outboxes.
  if (count == kMostTicksAtOnce) relay->rest_until = After(now, played / kBacklogSpeed);
  return std::max(relay->rest_until, count == kMostTicksAtOnce ? now : now + kWaitingRetry);
}

WallTime ClusterRoom::RunLookup(WallTime now) {
  if (uplink_.term() != 0 && now - heard_ > node_.lease_length) Follow(0);
  const WallTime connected = node_.bus.connected_since();
  if (next_lookup_ == kNever || connected == kNever) return kNever;
  if (vacant_ && uplink_.HasWaiting() && offered_since_ == kNever) next_lookup_ = now;
  const WallTime due = std::max({next_lookup_, connected + kReconnectSpread,
                                 uplink_.term() != 0 ? heard_ + kSuspectAfter : now});
  if (due > now) return due;
  next_lookup_ = kNever;
  const std::optional<Refusal> why_full = WhyFull();
  const LookupOrder order{.may_own = !why_full,
                          .to_publish = uplink_.HasWaitingPublisher() || now < starts_until_,
                          .has_clients = audiences_.size() > 0 || !uplink_.empty(),
                          .abandoned = abandoned_term_,
                          .in_doubt = lease_in_doubt_};
  node_.read([this, &node = node_, name = name_, now, why_full, order, post = mailbox_.address()] {
    post([this, now, why_full, lookup = LookUp(node, name, order)] {
      OnLookup(lookup, now, why_full);
    });
  });
  return kNever;
}

void ClusterRoom::OnLookup(const Lookup& lookup, WallTime started,
                           const std::optional<Refusal>& why_full) {
  using Outcome = Lookup::Outcome;
  const bool acquired = lookup.outcome == Outcome::kAcquired;
  const bool outdated = heard_ >= started && (!acquired || least_term_ > lookup.least_term);
  const bool known = !outdated && lookup.outcome != Outcome::kFailed;
  lease_in_doubt_ = acquired ? outdated : lease_in_doubt_ || lookup.in_doubt;
  if (known) least_term_ = lookup.least_term;
  if (known && acquired) {
    std::shared_ptr<StoredSession> stored = heir_ ? heir_->TakeRehearsed() : nullptr;
    if (!stored) stored = std::make_shared<StoredSession>(node_, name_);
    heir_.reset();
    starts_until_ = {};
    owner_ =
        std::make_unique<Owner>(node_, lookup.lease, lookup.has_log ? std::move(stored) : nullptr,
                                *this, mailbox_.address());
  }
  if (known && uplink_.term() != least_term_) Follow(acquired ? least_term_ : 0);
  vacant_ = known && lookup.outcome == Outcome::kVacant;
  next_lookup_ = WallClock::now() + (vacant_ ? kVacantLookupInterval : kLookupInterval);
  if (vacant_) {
    OnVacant(started, why_full);
  } else if (known && lookup.outcome == Outcome::kHeld) {
    node_.bus.Publish(UpSubject(name_), node::Up());
  } else if (known && lookup.outcome == Outcome::kOrphaned) {
    Offer(/*is_new=*/false);
  }
}

/// A full node refuses a publisher only once no other node has started its session.
void ClusterRoom::OnVacant(WallTime started, const std::optional<Refusal>& why_full) {
  offered_since_ =
      why_full && uplink_.HasWaitingPublisher() ? std::min(offered_since_, started) : kNever;
  if (offered_since_ != kNever && started - offered_since_ < kOfferPatience) {
    Offer(/*is_new=*/true);
    next_lookup_ = WallClock::now() + kLookupInterval;
    return;
  }
  offered_since_ = kNever;
  if (started < starts_until_ && !why_full) next_lookup_ = {};  // the offer came during the lookup
  uplink_.AnswerVacant(started, why_full);
  DismissIfLost();
}

void ClusterRoom::Offer(bool is_new) {
  node::Offer offer;
  offer.set_session(name_);
  offer.set_is_new(is_new);
  node_.bus.Publish(kOfferSubject, offer);
}

void ClusterRoom::DismissIfLost() {
  for (const Tier tier : kTiers) {
    const std::optional<TierRelay>& relay = relays_[tier];
    if (!relay || !relay->merger.running() || !relay->receiver.empty()) continue;
    audiences_.audience(tier).Dismiss(
        {v1::CODE_NO_SESSION, "session {} is gone, and its end was not heard", Quoted(name_)});
  }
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

std::optional<Refusal> ClusterRoom::WhyFull() const {
  if (refusal_ && WallClock::now() < refused_until_) return refusal_;
  if (heir_ && !node_.usage.draining) return std::nullopt;  // it holds a place already
  try {
    SessionShare::CheckCapacity(node_.usage, node_.options.limits);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return refusal;
  }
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
