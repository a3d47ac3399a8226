#pragma once

#include "math/damping.h"
#include "rigs/rig.h"

namespace camdirector {

struct GroupSettings {
  YawPitch angles;
  double height;        // m; of the point that it looks at
  double edge_buffer;   // m round the outermost target
  double min_size;      // m; least half height of the frame at the pivot
  Seconds smooth_time;  // of the pivot and the size
  double distance;      // m behind the pivot, with an orthographic lens
};

/// Keeps all targets in frame from a fixed direction.
class GroupRig final : public RigWith<GroupSettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return Films::kAll; }
  Shot Update(const RigContext& context) override;

 private:
  double WantedSize(const RigContext& context, const Vec3& centre, const Quat& rotation) const;

  SmoothDamped<Vec3> pivot_;
  SmoothDamped<double> size_;
};

}  // namespace camdirector
