#pragma once

#include "rigs/camera.h"

namespace camdirector {

/// How far a replay has come.
struct ReplayClock {
  Micros time{0};  // shown
  Micros from{0};
  Micros to{0};
  double speed = 1;  // 0 for a still
};

/// Films a range of the past again, with a camera of its own.
class Replay {
 public:
  /// It starts at the first time in the range at which the camera has a target. Empty if there is
  /// none.
  static std::optional<Replay> Cue(CameraSpec spec, ReplayClock clock, const World& world);

  /// Null once it is over. The camera sees nothing later than `on_air`.
  const Picture* Update(const World& world, Micros on_air, Seconds tick_length);

  void Steer(const Steering& input) { camera_.Steer(input); }
  const ReplayClock& clock() const { return clock_; }

  /// It has shown only its first picture.
  bool starting() const { return ticks_ == 1; }

 private:
  Replay(CameraSpec spec, ReplayClock clock) : camera_(std::move(spec)), clock_(clock) {}

  Camera camera_;
  ReplayClock clock_;
  int64_t ticks_ = 0;
};

}  // namespace camdirector
