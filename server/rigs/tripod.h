#pragma once

#include "rigs/head.h"

namespace camdirector {

struct TripodSettings {
  Vec3 position;
  std::optional<Vec3> look_at;  // with this it films nobody, and sticks pan it
  double turn_rate;             // degrees/s at full stick
  std::optional<YawRange> yaw_range;
};

/// Stands in one place, and pans.
class TripodRig final : public RigWith<TripodSettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return settings().look_at ? Films::kNobody : Films::kOne; }
  Mount mount() const override { return Mount::kHead; }
  bool stands() const override { return true; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  void Retuned(const Settings& before) override;
  YawPitch StartingAngles() const;

  Head head_;
  SteeredAngles angles_{StartingAngles()};
};

}  // namespace camdirector
