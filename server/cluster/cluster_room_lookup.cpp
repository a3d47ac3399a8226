// The part of `ClusterRoom` that finds the session's owner, or becomes it.
#include "cluster/cluster_room.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

/// An owner that has been silent for this long is looked up. Nobody is told when a lease lapses.
constexpr std::chrono::milliseconds kSuspectAfter{1200};
constexpr std::chrono::milliseconds kLookupInterval{150};
constexpr std::chrono::milliseconds kVacantLookupInterval{2000};

/// After an outage, the other nodes must be listening again before a new owner airs anything.
constexpr std::chrono::milliseconds kReconnectSpread{1000};

/// How long the other nodes leave a released session to the one that has prepared for it.
constexpr std::chrono::milliseconds kHeirsLead{1000};

/// How long a full node waits for another to start a session.
constexpr std::chrono::milliseconds kOfferPatience{2000};

}  // namespace

void ClusterRoom::Adopt(bool is_new, WallTime now) {
  if (owner_ || WhyFull()) return;
  Listen();
  if (is_new) starts_until_ = now + kOfferPatience;
  if (vacant_ && next_lookup_ != kNever) next_lookup_ = now;
}

void ClusterRoom::OnNews(const node::News& news) {
  if (!Hear(news.term()) || !news.released()) return;
  ++least_term_;
  Follow(0);
  if (news.heir() != 0 && news.heir() != number_ && next_lookup_ != kNever)
    next_lookup_ = WallClock::now() + kHeirsLead;
}

void ClusterRoom::RunHeir(WallTime now) {
  if (heir_ && heir_->refusal()) {
    refusal_ = heir_->refusal();
    refused_until_ = After(now, node_.lease_length);
  }
  if (heir_ && (heir_->refusal() || heir_->Lapsed(now) || node_.usage.draining)) heir_.reset();
  interest_changed_ = interest_changed_ || told_prepared_ != (heir_ && heir_->ready());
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

}  // namespace camdirector
