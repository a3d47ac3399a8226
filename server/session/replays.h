#pragma once

#include <deque>
#include <map>

#include "session/camera_system.h"
#include "session/instant.h"

namespace camdirector {

/// Lays replays over a session's outputs, whose live pictures run on beneath. A command that it
/// refuses changes nothing.
class Replays {
 public:
  explicit Replays(const CameraSystem& cameras) : cameras_(cameras) {}

  /// `world` is that of the epoch on air, or null before the first tick.
  void Start(const v1::Replay& command, const World* world);
  void Stop(std::string_view output);

  /// Follows a command that the lineup has taken: a take or release ends a replay, and sticks reach
  /// it.
  void Follow(const v1::ClientMessage& command);

  /// Starts what the rules call for, and replaces the pictures of outputs that are in a replay.
  /// `epoch_start` is the first game time of the tick's epoch.
  void Film(Micros epoch_start, TickOutput& tick);

  /// Starts the replay window no earlier than `from`, and ends the replays that are before it.
  void ShortenWindow(Instant from);

  /// Where the replay window starts.
  Instant window_start() const { return {epoch_, earliest_}; }

  /// No replay shows anything earlier, on the ticks after this one, filmed or still to come.
  Instant EarliestShownAfter(uint64_t tick);

 private:
  struct Order {
    std::string camera;
    ReplayClock clock;
    std::vector<EntityId> subjects;
  };

  struct OutputReplay {
    std::optional<Replay> replay;
    std::string camera;
    std::optional<Order> waiting;  // for the end of its range to air
    bool changed = false;          // a replay has begun or ended since the last tick
    uint32_t shot_number = 0;      // as last shown
    uint32_t extra_shots = 0;      // added to the live picture's number
  };

  /// False if the camera has nothing to film.
  bool Load(const std::string& output, const Order& order, const World& world);
  void FollowRules(const v1::OutputConfig& output, const TickOutput& tick);
  void Show(const std::string& output, OutputReplay& state, TickOutput& tick);
  static void End(OutputReplay& state);

  const CameraSystem& cameras_;
  std::map<std::string, OutputReplay, std::less<>> outputs_;  // by output
  uint32_t epoch_ = 0;
  Micros on_air_{0};
  Micros earliest_{0};  // at which a replay may start; never goes back within an epoch
  /// What replays have shown on which tick, for ticks that wait in a public delay. Both rise.
  std::deque<std::pair<uint64_t, Instant>> shown_;
};

}  // namespace camdirector
