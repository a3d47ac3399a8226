#pragma once

#include "rigs/aim.h"
#include "rigs/rig.h"

namespace camdirector {

struct ChaseSettings {
  Vec3 offset;         // m from the target to the pivot, in the target's axes
  Seconds half_life;   // longer swings wider in corners
  double distance;     // m from the pivot
  double look_down;    // degrees below the pivot
  Seconds target_lag;  // stretches the gap with speed
};

/// Swings behind a vehicle at a fixed distance, so that a corner shows the car's inner side.
class ChaseRig final : public RigWith<ChaseSettings> {
 public:
  using RigWith::RigWith;

  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  Vec3 Swing(const Vec3& pivot, const Quat& facing, Seconds elapsed) const;

  Vec3 position_{0};
  Vec3 sight_ = kForward;  // unit vector from the camera to the pivot
  Aim aim_;
};

}  // namespace camdirector
