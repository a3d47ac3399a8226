#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct OrbitSettings {
  YawPitch angles;  // at the start
  SteeredAngles::Feel feel;
  Vec3 offset;  // m from the target to the pivot, in world directions
  Seconds pivot_half_life;
  double distance;      // m from the pivot at the start
  double zoom_rate;     // halvings of the distance a second, at full stick
  double min_distance;  // m
  double max_distance;  // m
  std::optional<Seconds> recentre_after;
  Seconds recentre_half_life;
};

/// Circles a target by stick.
class OrbitRig final : public RigWith<OrbitSettings> {
 public:
  using RigWith::RigWith;

  void StartAt(const Pose& pose) override;
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  void Retuned(const Settings& before) override;
  void Recentre(const RigContext& context);

  SteeredAngles angles_{settings().angles};
  double distance_ = settings().distance;
  Seconds unsteered_{0};
  Vec3 pivot_{0};
};

}  // namespace camdirector
