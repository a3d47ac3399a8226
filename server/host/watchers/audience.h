#pragma once

#include <unordered_map>

#include "host/common/metrics.h"
#include "host/watchers/watcher.h"

namespace camdirector {

/// The watchers of a session who share one delay. `Audiences` has one for each `Tier`.
class Audience {
 public:
  Audience(const HostOptions& options, Metrics& metrics)
      : limits_(options.limits), metrics_(metrics), budget_(options) {}

  void Add(const std::shared_ptr<Client>& client, const v1::Hello& hello) {
    watchers_.try_emplace(client.get(), client, hello, limits_, turns_++);
  }
  void Remove(const Client* client) { watchers_.erase(client); }

  /// Null if the client is not here.
  Watcher* Find(const Client* client);

  /// Sends a tick to everyone. The tick that ends the session sends them all away. `session_load`
  /// is as for `WatcherBudget::BeginTick`.
  void Show(const TickOutput& tick, double session_load);

  /// Sends everyone away.
  void Dismiss(const Refusal& reason);

  /// Whether a watcher who is still reading has fallen behind. Only an unpaced session waits.
  bool BackedUp(WallTime now) const;

  void ForEachNeed(const std::function<void(const Need&)>& visit) const {
    for (const auto& [client, watcher] : watchers_) watcher.ForEachNeed(visit);
  }

  /// Says what the coming ticks hold. Null, the default, means that they hold everything.
  void set_contents(std::shared_ptr<const TickContents> contents) {
    contents_ = std::move(contents);
  }

  WatcherBudget& budget() { return budget_; }
  size_t size() const { return watchers_.size(); }

 private:
  /// Watchers need look at these only when they change.
  struct Circumstances {
    std::shared_ptr<const v1::SessionConfig> config;
    std::shared_ptr<const TickContents> contents;
    double speed = 0;
    v1::FrameState state = v1::FRAME_STATE_UNSPECIFIED;

    bool operator==(const Circumstances&) const = default;
  };

  /// Stops the costliest subscriptions, until the rest fit the budget.
  void Shed();

  const Limits& limits_;
  Metrics& metrics_;
  WatcherBudget budget_;
  std::unordered_map<const Client*, Watcher> watchers_;
  TickEncoder encoder_;
  std::shared_ptr<const TickContents> contents_;
  Circumstances last_;
  uint32_t turns_ = 0;
};

}  // namespace camdirector
