#pragma once

#include "math/damping.h"
#include "math/spline.h"
#include "rigs/head.h"

namespace camdirector {

struct RailSettings {
  std::vector<Vec3> points;
  bool closed;
  std::optional<double> speed;  // m/s; empty to keep nearest to the target
  double ahead;                 // m along the rail from that nearest point
  Seconds smooth_time;
  double max_speed;  // m/s, after a target
};

/// Rides a curve and looks at its target, as a Spidercam or a touchline dolly does.
class RailRig final : public RigWith<RailSettings> {
 public:
  using RigWith::RigWith;

  Mount mount() const override { return Mount::kHead; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  void Retuned(const Settings& before) override;
  void Patrol(const RigContext& context);
  void Pursue(const RigContext& context);

  MeasuredCurve curve_{settings().points, settings().closed};
  SmoothDamped<double> along_;  // m; unwrapped on a closed rail
  double patrolled_ = 0;        // m
  Head head_;
};

}  // namespace camdirector
