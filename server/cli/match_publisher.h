#pragma once

#include "cli/client_support.h"
#include "math/axes.h"
#include "math/game_time.h"

namespace camdirector {

/// Plays a match into a session through the SDK, as its game would have.
class MatchPublisher {
 public:
  /// Waits up to the given time. True to stop.
  using Wait = std::function<bool(Seconds)>;

  /// Says a match in some axes, one message at a time.
  using Game = std::function<void(Axes, const std::function<void(const v1::ClientMessage&)>&)>;

  /// Waits for the server, and throws if it cannot be reached or refuses.
  MatchPublisher(const client::Options& options, client::PublisherOptions publishing, Wait wait);

  /// Returns false if it was stopped. Throws if the server refuses anything, or stays away.
  bool Play(const Game& game, const std::function<void(Micros)>& on_progress);

  /// Ends the session, and waits until the server has everything.
  void End();

  /// Of game time, in all.
  Seconds played() const { return played_; }

 private:
  struct Stopped {};

  void WaitForTurn();
  void Deliver();
  void CheckLink();

  double speed_;  // 0 if unpaced
  Wait wait_;
  client::Publisher publisher_;
  LinkReporter reporter_;
  std::chrono::steady_clock::time_point started_;
  std::chrono::steady_clock::time_point last_connected_ = std::chrono::steady_clock::now();
  std::chrono::seconds patience_{5};
  uint64_t snapshots_ = 0;
  Seconds played_{0};
};

}  // namespace camdirector
