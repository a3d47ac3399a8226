#pragma once

#include <map>

#include "host/watchers/batch_packer.h"
#include "host/watchers/level_feed.h"
#include "host/watchers/subscription.h"
#include "session/limits.h"

namespace camdirector {

/// The subscriptions and private cameras of one operator, crew member or spectator in an
/// `Audience`. It knows only the ticks that it is shown, so no answer can tell of anything newer.
class Watcher {
 public:
  /// Watchers with different `turn`s write their batches on different ticks.
  Watcher(std::shared_ptr<Client> client, const v1::Hello& hello, const Limits& limits,
          uint32_t turn)
      : client_(std::move(client)),
        role_(hello.role()),
        turn_(turn),
        axes_(hello.axes()),
        limits_(limits) {}

  /// Whether a message is for this class, and not a command for the session's own cameras.
  bool Handles(const v1::ClientMessage& message) const;

  /// Takes a request, and answers it on the next tick. Throws `Refusal` if too many are waiting.
  void Request(v1::ClientMessage message, WatcherBudget& budget);

  /// Sends what this watcher gets of a tick, now or with a later one's. `changed` says that the
  /// tick has another config, speed or contents than the one before.
  void Show(TickEncoder& encoder, bool changed, WatcherBudget& budget);

  /// A subscription that takes some of the audience's budget.
  struct Spender {
    Seconds cost;  // a tick
    Watcher* watcher;
    std::string feed;
  };
  void AddSpenders(std::vector<Spender>& spenders);

  /// Closes a private camera, or else stops a feed's entities, and tells the client why.
  /// `allowance` is the whole audience's for a tick.
  void Shed(const std::string& feed, Seconds allowance);

  /// Visits what it uses of a tick, or will once its requests are answered.
  void ForEachNeed(const std::function<void(const Need&)>& visit) const;

  v1::Role role() const { return role_; }
  Client& client() const { return *client_; }

 private:
  using PrivateCamera = Subscription::PrivateCamera;

  void CatchUp(TickEncoder& encoder, bool overridden, WatcherBudget& budget);
  void AnswerRequests(const TickEncoder& encoder, WatcherBudget& budget);
  void AnswerOrRefuse(const v1::ClientMessage& request, const TickOutput& tick);
  void Answer(const v1::ClientMessage& message, const TickOutput& tick);
  void Subscribe(const v1::ClientMessage& message, const TickOutput& tick);
  void OpenCamera(const v1::ClientMessage& message, const TickOutput& tick);
  Subscription& Add(const std::string& feed);
  PrivateCamera& Own(const std::string& name);
  void SendInfo(const TickOutput& tick);
  void Bind(TickEncoder& encoder, WatcherBudget& budget);

  // What every tick reads comes first.
  std::shared_ptr<Client> client_;
  v1::Role role_;
  uint32_t turn_;
  uint32_t batch_ticks_ = 1;
  Format format_;
  bool bound_ = false;
  std::vector<v1::ClientMessage> requests_;
  std::map<std::string, Subscription> subscriptions_;
  std::unique_ptr<LevelFeed> level_;
  std::unique_ptr<BatchPacker> packer_;

  v1::Axes axes_;  // as asked for
  const Limits& limits_;
  std::shared_ptr<const v1::SessionConfig> config_;  // as last told
  std::shared_ptr<const Overrides> overrides_;       // as last told; only operators are told
  std::shared_ptr<const v1::SessionInfo> desk_;      // the same
  double speed_ = 0;                                 // as last told
  size_t waiting_bytes_ = 0;
  Seconds spent_on_requests_{0};   // since it last had none waiting
  uint32_t ticks_to_sit_out_ = 0;  // before its next costly request
};

}  // namespace camdirector
