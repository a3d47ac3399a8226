#pragma once

#include <deque>
#include <map>

#include "director/switcher.h"
#include "director/witness.h"
#include "session/camera_table.h"
#include "session/instant.h"
#include "session/replay_order.h"
#include "session/tick_output.h"

namespace camdirector {

/// Lays replays over a session's outputs, whose live pictures run on beneath. `CameraSystem` owns
/// it. A command that it refuses changes nothing.
class Replays {
 public:
  using Switchers = std::map<std::string, Switcher, std::less<>>;

  Replays(const CameraTable& cameras, const Switchers& switchers)
      : cameras_(cameras), switchers_(switchers) {}

  /// `output` is the switcher with that name, and `directed` the one whose director may film.
  /// `world` is that of the epoch on air, or null before the first tick.
  void Start(const std::string& name, const Switcher& output, const Switcher& directed,
             const v1::Replay& command, const World* world);

  /// On preview it drops the cue too.
  void Stop(const std::string& output);

  /// Puts a replay's start on preview, in place of any other cue. It names an output that exists.
  void Cue(v1::Replay cue, const World* world);

  /// There is a cue.
  void ChangeCuesCamera(const std::string& camera, const World* world);

  /// Any output that the command names exists.
  void PlayCue(const v1::PlayCue& command, const World* world);

  const std::optional<v1::Replay>& cue() const { return cue_; }

  /// It changes whenever the cue does.
  uint32_t cue_number() const { return cue_number_; }

  /// Passes steering to each replay that is filmed by a copy of `camera`.
  void Steer(const std::string& camera, const Steering& input);

  /// Moves the replay window on. `epoch_start` is the first game time of the tick's epoch.
  void BeginTick(Micros epoch_start, const TickOutput& tick);

  /// Call after `BeginTick`, for each output as its live picture is added to the tick. Starts any
  /// replay that the output's rules call for, and replaces the picture during a replay.
  void Cover(const std::string& name, const Switcher& output, const Moment& moment,
             TickOutput& tick);

  /// Starts the replay window no earlier than `from`, and ends the replays that are before it.
  void ShortenWindow(Instant from);

  /// Where the replay window starts.
  Instant window_start() const { return {epoch_, earliest_}; }

  /// The earliest instant that a replay may show on a tick that is still to come.
  Instant EarliestToCome() const;

  void SaveOrRestore(StateArchive& state);

  /// The earliest instant that a replay shows on any tick after `tick`, filmed or still to come.
  Instant EarliestShownAfter(uint64_t tick);

 private:
  struct OutputReplay {
    std::optional<Replay> replay;
    std::string camera;
    ReplayCamera copy;                   // of that camera, if it films the replay
    std::optional<ReplayOrder> waiting;  // for the end of its range to air
    bool changed = false;                // a replay has begun or ended since the last tick

    Witness witness;                 // of the live picture, if a rule is for missed events
    std::deque<ReplayOrder> missed;  // each waits for a lull
    bool fills_lull = false;         // the replay is one of those

    void SaveOrRestore(StateArchive& state);
  };

  ReplaySources SourcesIn(const World* world, Micros earliest) const;

  /// False if the camera has nothing to film.
  bool Load(const std::string& output, const ReplayOrder& order, const ReplaySources& sources);

  /// The start of the replay window, or of a cue that has stayed past it.
  Micros KeptFrom() const;
  ReplayOrder LoadCue(const std::string& output, const v1::Replay& cue, double speed,
                      const World* world);
  bool ReturnToCue(const World& world);
  void DropCue();

  ReplayOrder OrderFor(const v1::ReplayRule& rule, const GameEvent& event,
                       const TickOutput& tick) const;
  void TakeOrders(const v1::OutputConfig& output, const Switcher& switcher, const Moment& moment,
                  const TickOutput& tick);
  void FollowRules(const v1::OutputConfig& output, const Switcher& switcher, const Moment& moment,
                   const TickOutput& tick);
  static void End(OutputReplay& state);

  const CameraTable& cameras_;
  const Switchers& switchers_;  // by output
  std::optional<v1::Replay> cue_;
  uint32_t cue_number_ = 0;
  std::map<std::string, OutputReplay, std::less<>> outputs_;  // by output
  std::deque<GameEvent> aired_;  // in the replay window; only the latest if they are many
  uint32_t epoch_ = 0;
  Micros on_air_{0};
  Micros earliest_{0};  // at which a replay may start; never goes back within an epoch
  /// What replays have shown on which tick, for ticks that wait in a public delay. Both the ticks
  /// and the instants rise from front to back.
  std::deque<std::pair<uint64_t, Instant>> shown_;
};

}  // namespace camdirector
