#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct FollowSettings {
  double yaw;         // degrees; the heading at the start
  double turn_rate;   // degrees/s at full stick
  double height;      // m above the target at the start
  double zoom_rate;   // m/s at full stick
  double min_height;  // m
  double max_height;  // m
  Seconds height_half_life;
  Seconds yaw_half_life;
  double distance;   // m behind the target, measured level
  bool use_heading;  // `yaw` is from the target's heading
  std::optional<YawRange> yaw_range;
};

/// Trails a target at a compass heading.
class FollowRig final : public RigWith<FollowSettings> {
 public:
  using RigWith::RigWith;

  void StartAt(const Pose& pose) override;
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  void Retuned(const Settings& before) override;

  SteeredAngles heading_{{.yaw = settings().yaw}};
  double target_yaw_ = 0;                     // degrees; eased, and unwrapped
  double wanted_height_ = settings().height;  // m above the target
  double world_height_ = 0;                   // m
  double pitch_ = 0;                          // degrees
};

}  // namespace camdirector
