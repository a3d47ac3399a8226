#include "host/audience.h"

#include <algorithm>

namespace camdirector {
namespace {

constexpr std::chrono::seconds kStoppedReading{10};

}  // namespace

Watcher* Audience::Find(const Client* client) {
  const auto found = watchers_.find(client);
  return found != watchers_.end() ? &found->second : nullptr;
}

void Audience::Show(const TickOutput& tick) {
  std::erase_if(rosters_, [&](const auto& item) {
    return !item.first.empty() && tick.ReplayOn(item.first) == nullptr;
  });
  TickEncoder encoder(tick, rosters_);
  for (auto& [client, watcher] : watchers_) {
    watcher.Show(encoder);
    if (tick.ended) watcher.client().Close({v1::CODE_SESSION_ENDED, "the session has ended"});
  }
  if (tick.ended) watchers_.clear();
  queued_ = true;
}

void Audience::Flush() {
  if (!std::exchange(queued_, false)) return;
  for (auto& [client, watcher] : watchers_) watcher.client().Flush();
}

bool Audience::BackedUp(WallTime now) const {
  return std::ranges::any_of(watchers_, [&](const auto& item) {
    const std::optional<WallTime> since = item.second.client().outbox().BackedUpSince(now);
    return since && now - *since < kStoppedReading;
  });
}

}  // namespace camdirector
