#include "host/watchers/audience.h"

#include <algorithm>

namespace camdirector {
namespace {

constexpr std::chrono::seconds kStoppedReading{10};

}  // namespace

Watcher* Audience::Find(const Client* client) {
  const auto found = watchers_.find(client);
  return found != watchers_.end() ? &found->second : nullptr;
}

void Audience::Show(const TickOutput& tick, double session_load) {
  if (watchers_.empty()) return;
  const Circumstances now{tick.config, contents_, tick.speed, tick.state};
  const bool changed = std::exchange(last_, now) != now;
  encoder_.Begin(tick, contents_.get());
  budget_.BeginTick(tick.tick_length(), session_load);
  for (auto& [client, watcher] : watchers_) watcher.Show(encoder_, changed, budget_);
  encoder_.End();
  if (tick.ended) Dismiss({v1::CODE_SESSION_ENDED, "the session has ended"});
  if (budget_.overdrawn()) Shed();
}

void Audience::Shed() {
  std::vector<Watcher::Spender> spenders;
  for (auto& [client, watcher] : watchers_) watcher.AddSpenders(spenders);
  std::ranges::sort(spenders, {}, &Watcher::Spender::cost);
  Seconds total{0};
  for (const auto& [cost, watcher, feed] : spenders) {
    total += cost;
    if (total <= budget_.allowance()) continue;
    watcher->Shed(feed, budget_.allowance());
    metrics_.Add(Metrics::kWorkShed);
  }
}

void Audience::Dismiss(const Refusal& reason) {
  for (const auto& [client, watcher] : watchers_) watcher.client().Close(reason);
  watchers_.clear();
  encoder_ = {};
  last_ = {};
  turns_ = 0;
}

bool Audience::BackedUp(WallTime now) const {
  return std::ranges::any_of(watchers_, [&](const auto& item) {
    const std::optional<WallTime> since = item.second.client().outbox().BackedUpSince(now);
    return since && now - *since < kStoppedReading;
  });
}

}  // namespace camdirector
