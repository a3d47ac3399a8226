#pragma once

#include "director/clip_director.h"
#include "rigs/camera.h"

namespace camdirector {

/// How far a replay has come.
struct ReplayClock {
  Micros time{0};  // shown
  Micros from{0};
  Micros to{0};
  double speed = 1;  // 0 for a still
};

/// Films a range of the past again, with a camera or a director of its own.
class Replay {
 public:
  /// To be restored.
  Replay() = default;

  /// It starts at the first time up to `latest` at which the camera has a target. Empty if there is
  /// none.
  static std::optional<Replay> Cue(CameraSpec spec, ReplayClock clock, Micros latest,
                                   const World& world);

  /// The same for a director. Empty if that finds nothing to film at the start.
  static std::optional<Replay> Cue(ClipDirector director, ReplayClock clock, const World& world,
                                   Micros on_air, Seconds tick_length);

  /// Null once it is over. The camera sees nothing later than `on_air`.
  const Picture* Update(const World& world, Micros on_air, Seconds tick_length);

  void Steer(const Steering& input) {
    if (camera_) camera_->Steer(input);
  }
  const ReplayClock& clock() const { return clock_; }

  /// It has shown only its first picture.
  bool starting() const { return ticks_ == 1; }

  /// `spec` gives that of its camera, and is called only to restore one.
  void SaveOrRestore(auto& state, const std::function<CameraSpec()>& spec) {
    bool directed = director_ != nullptr;
    state(directed, directed_, clock_, ticks_);
    if (state.restoring() && directed) director_ = std::make_unique<ClipDirector>();
    if (state.restoring() && !directed) camera_.emplace(spec());
    directed ? state(*director_) : state(*camera_);
  }

 private:
  explicit Replay(ReplayClock clock) : clock_(clock) {}

  std::optional<Camera> camera_;  // or else the next
  std::unique_ptr<ClipDirector> director_;
  Picture directed_;  // the director's last picture
  ReplayClock clock_;
  int64_t ticks_ = 0;
};

}  // namespace camdirector
