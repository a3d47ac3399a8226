#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct OrbitSettings {
  YawPitch angles;  // at the start
  SteeredAngles::Feel feel;
  Vec3 offset;  // m from the target to the pivot, in world directions
  Seconds pivot_half_life;
  double distance;  // m from the pivot
};

/// Circles a target by stick.
class OrbitRig final : public RigWith<OrbitSettings> {
 public:
  using RigWith::RigWith;

  Shot Update(const RigContext& context) override;

 private:
  void Retuned(const Settings& before) override;

  SteeredAngles angles_{settings().angles};
  Vec3 pivot_{0};
};

}  // namespace camdirector
