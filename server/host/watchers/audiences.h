#pragma once

#include <functional>

#include "host/ticks/tick_sink.h"
#include "host/watchers/audience.h"

namespace camdirector {

/// The operators, crew and spectators that this process has under one session name, whether or not
/// the session has started, and wherever it runs. `LocalRoom` and `ClusterRoom` each own one.
class Audiences final : public TickSink {
 public:
  /// Takes an operator's command for the session. It may throw `Refusal`.
  using Forward = std::function<void(v1::ClientMessage)>;

  Audiences(const HostOptions& options, Metrics& metrics)
      : limits_(options.limits), by_tier_{{{options, metrics}, {options, metrics}}} {}

  void Join(const std::shared_ptr<Client>& client, const v1::Hello& hello);

  /// Null if the client is not here.
  Watcher* Find(const Client* client);

  void Receive(Watcher& watcher, std::vector<v1::ClientMessage> messages, const Forward& forward);
  void Leave(const Client* client);

  void Show(Tier tier, const TickOutput& tick) override {
    by_tier_[tier].Show(tick, session_load_);
  }
  bool BackedUp(WallTime now) const override;
  size_t subscriptions() const override;

  /// The share of real time that the session takes on this thread, which its watchers cannot have.
  void set_session_load(double load) { session_load_ = load; }

  Audience& audience(Tier tier) { return by_tier_[tier]; }
  size_t size() const { return by_tier_[Tier::kCrew].size() + by_tier_[Tier::kPublic].size(); }

 private:
  const Limits& limits_;
  ByTier<Audience> by_tier_;
  double session_load_ = 0;
};

}  // namespace camdirector
