#pragma once

#include "math/damping.h"
#include "rigs/rig.h"

namespace camdirector {

struct ShoulderSettings {
  Vec3 offset;           // m from the target to the shoulder, by its heading
  double distance;       // m behind the shoulder
  double pitch;          // degrees
  double pitch_share;    // of the target's own pitch
  Seconds smooth_time;   // of the aim
  double max_turn_rate;  // degrees/s
  Seconds half_life;     // of the position
};

/// Third person: looks where its target faces, from behind and to one side.
class ShoulderRig final : public RigWith<ShoulderSettings> {
 public:
  using RigWith::RigWith;

  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  SmoothDamped<Vec2> aim_;     // yaw, unwrapped, and pitch
  SmoothDamped<Vec3> offset_;  // damped, so that a change of shoulder is a move
  Vec3 base_{0};
};

}  // namespace camdirector
