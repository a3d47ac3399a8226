#pragma once

#include "math/damping.h"
#include "rigs/rig.h"

namespace camdirector {

struct DuelSettings {
  Vec2 screen_x;        // of the first and the second; they differ
  double screen_y;      // of the point between them
  double angle;         // degrees between the view and their line
  double pitch;         // degrees
  double min_distance;  // m from the point between them
  double max_distance;  // m
  Seconds smooth_time;
};

/// Holds two targets at chosen places on screen. Those places fix its side of the line between
/// them, so when they pass each other it goes round.
class DuelRig final : public RigWith<DuelSettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return Films::kTwo; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;
  Ensemble ensemble() const override { return {members_}; }

 private:
  Quat Turn(const Vec3& line, const RigContext& context);

  std::vector<Ball> members_;
  SmoothDamped<double> yaw_;  // unwrapped
  SmoothDamped<Vec3> pivot_;
  SmoothDamped<double> distance_;
};

}  // namespace camdirector
