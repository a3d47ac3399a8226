#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct FlySettings {
  Vec3 position;     // at the start
  YawPitch angles;   // at the start
  double turn_rate;  // degrees/s at full stick
  double speed;      // m/s at full stick, on each axis
  std::optional<YawRange> yaw_range;
};

/// The free first-person camera.
class FlyRig final : public RigWith<FlySettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return Films::kNobody; }
  Mount mount() const override { return Mount::kFree; }
  void StartAt(const Pose& pose) override;
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;
  void Placed(const Vec3& position) override { position_ = position; }

 private:
  void Retuned(const Settings& before) override;

  SteeredAngles angles_{settings().angles};
  Vec3 position_ = settings().position;
};

}  // namespace camdirector
