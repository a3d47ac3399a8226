#include "cluster/lease.h"

#include <spdlog/spdlog.h>

#include <thread>

#include "cluster/bus.h"
#include "cluster/store.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

constexpr Seconds kRenewalInterval{0.5};
constexpr std::chrono::milliseconds kRetryInterval{100};

/// An owner stops after this share of a lease's length. The rest allows for clocks that differ in
/// speed, and for a tick under way.
constexpr double kShareUsed = 0.9;

}  // namespace

Lease::Lease(const Node& node, std::string session, uint64_t term, WallTime asked)
    : node_(node),
      session_(std::move(session)),
      term_(term),
      began_(asked),
      ends_(EndAfter(asked)),
      next_renewal_(After(asked, kRenewalInterval)),
      revision_(term) {}

WallTime Lease::EndAfter(WallTime asked) const {
  return After(asked, node_.lease_length * kShareUsed);
}

bool Lease::cut_off() const {
  return !node_.store.replicated() && node_.bus.connected_since() > began_;
}

void Lease::Insist(const std::function<void()>& call) const {
  const WallTime give_up = After(WallClock::now(), 2 * node_.lease_length);
  std::string cause = "its lease has ended";
  for (WallTime now = WallClock::now(); HoldsAt(now) && now < give_up; now = WallClock::now()) {
    try {
      return call();
    } catch (const NatsError& error) {
      if (node_.store.has_given_up()) throw;
      cause = error.what();
      std::this_thread::sleep_for(kRetryInterval);
    }
  }
  throw NatsError(cause);
}

WallTime Lease::KeepUp(WallTime now) {
  if (now >= next_renewal_) {
    next_renewal_ = After(now, kRenewalInterval);
    if (!renewing_.exchange(true)) node_.renew([self = shared_from_this()] { self->Renew(); });
  }
  return std::min(next_renewal_, ends());
}

void Lease::Renew() {
  const std::lock_guard lock(mutex_);
  try {
    if (unsure_ && HoldsAt(WallClock::now())) {
      const Store::LeaseEntry found = node_.store.FindLease(session_);
      if (found.held && found.term == term_) revision_ = std::max(revision_, found.revision);
    }
    if (const WallTime asked = WallClock::now(); HoldsAt(asked)) {
      unsure_ = true;
      revision_ = node_.store.RenewLease(session_, term_, revision_);
      unsure_ = false;
      // A lease that ran out during the call stays over, since messages may have been dropped.
      if (HoldsAt(WallClock::now())) ends_ = EndAfter(asked);
    }
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", session_, error.what());
  }
  renewing_ = false;
}

void Lease::Release(uint64_t heir) {
  const std::lock_guard lock(mutex_);
  ends_ = WallTime::min();
  try {
    node_.store.ReleaseLease(session_, revision_);
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", session_, error.what());
  }
  node::News news;
  news.set_term(term_);
  news.set_released(true);
  news.set_heir(heir);
  node_.bus.Publish(NewsSubject(session_), news);
}

}  // namespace camdirector
