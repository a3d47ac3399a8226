#pragma once

#include <functional>

#include "session/session.h"
#include "support/messages.h"

namespace camdirector {

/// A session with a publisher and an operator, which ticks whenever it has the data.
class Stage {
 public:
  static constexpr SenderId kGame = 1;
  static constexpr SenderId kOperator = 2;

  using Script = std::function<std::map<EntityId, Pose>(double seconds)>;

  /// Spawns entities 1 to `heroes`, named `hero1` and so on, with the tag `hero`.
  explicit Stage(const std::string& toml, int heroes = 1, const Limits& limits = {});

  void Join(SenderId id, const std::string& join);
  void Log(const v1::LogEntry& entry);
  void Send(const v1::ClientMessage& message, SenderId from = kGame);
  void Send(const std::string& text, SenderId from = kGame) { Send(Message(text), from); }
  void Operate(const std::string& text) { Send(text, kOperator); }

  /// Sends snapshots at 60 Hz, going on from the last call.
  void Play(double seconds, const Script& script);
  void Hold(double seconds, const Pose& pose);

  /// Ticks with game time standing still.
  void Idle(int count);

  std::vector<Picture> Pictures(const std::string& feed = "main") const;
  const Picture& last(const std::string& feed = "main") const { return *ticks.back().Find(feed); }
  const Pose& pose() const { return last().shot.pose; }
  int Cuts(const std::string& feed = "main") const;

  /// The largest move (m) and turn (degrees) in one tick, cuts left out.
  double LargestMove() const;
  double LargestTurn() const;

  Session session;
  std::vector<TickOutput> ticks;
  std::vector<Notice> notices;
  std::vector<v1::LogEntry> log;

 private:
  int64_t next_snapshot_ = 0;
};

/// A table for each rig that films one entity, and for each that films any.
inline const std::vector<std::string> kSingleTargetRigs{
    "follow = {}",
    "chase = {}",
    "chase = { target_lag = 0.2 }",
    "orbit = {}",
    "first_person = { aim_half_life = 0.1 }",
    "shoulder = {}",
    "follow.use_heading = true",
    "tripod.position = [3, 4, -9]",
    "rail.points = [[-9, 4, -9], [9, 4, -9], [20, 6, 0]]",
    "trackside.positions = [[3, 4, -9], [500, 4, 9]]",
    "chase = {}\nframing = { lead = 0.5, dead_zone = [0.2, 0.2], half_life = 0.2, subject_size = "
    "0.3 }"};
std::vector<std::string> TargetRigs();

}  // namespace camdirector
