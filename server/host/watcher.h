#pragma once

#include <map>

#include "host/level_feed.h"
#include "session/limits.h"

namespace camdirector {

/// One operator's, crew's or spectator's subscriptions and private cameras. It knows only the
/// ticks that it is shown, so no answer can tell of anything newer.
class Watcher {
 public:
  Watcher(std::shared_ptr<Client> client, const v1::Hello& hello, const Limits& limits)
      : client_(std::move(client)), role_(hello.role()), axes_(hello.axes()), limits_(limits) {}

  /// Whether a message is for this class, and not a command for the session's own cameras.
  bool Handles(const v1::ClientMessage& message) const;

  /// Takes a request, and answers it on the next tick. Throws `Refusal` if too many are waiting.
  void Request(v1::ClientMessage message);

  /// Queues what this watcher gets of a tick.
  void Show(TickEncoder& encoder);

  Client& client() const { return *client_; }

 private:
  struct PrivateCamera {
    v1::CameraConfig config;  // complete, with world positions in the connection's axes
    Camera camera;
  };

  struct Subscription {
    uint64_t sequence = 0;  // of the request, for an error if the feed goes away
    bool entities = false;
    bool events = false;
    bool knows_entities = false;
    bool in_replay = false;  // as of the entities that it knows
    bool level = false;
    bool plan = false;
    std::shared_ptr<const Plan> known_plan;
    std::unique_ptr<PrivateCamera> own;
  };

  void Answer(const v1::ClientMessage& message, const TickOutput& tick);
  void Subscribe(const v1::ClientMessage& message, const TickOutput& tick);
  void OpenCamera(const v1::ClientMessage& message, const TickOutput& tick);
  Subscription& Add(const std::string& feed);
  PrivateCamera& Own(const std::string& name);
  void SendInfo(const TickOutput& tick);

  /// False if the feed no longer exists.
  bool ShowFeed(const std::string& feed, Subscription& subscription, TickEncoder& encoder);

  std::shared_ptr<Client> client_;
  v1::Role role_;
  v1::Axes axes_;  // as asked for
  const Limits& limits_;
  Format format_;
  std::shared_ptr<const v1::SessionConfig> config_;  // as last told
  double speed_ = 0;                                 // as last told
  std::vector<v1::ClientMessage> requests_;
  size_t waiting_bytes_ = 0;
  std::map<std::string, Subscription> subscriptions_;
  std::optional<LevelFeed> level_;
};

}  // namespace camdirector
