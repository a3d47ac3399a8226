#pragma once

#include "rigs/aim.h"
#include "rigs/rig.h"

namespace camdirector {

/// Pans and tilts after the subject, from wherever its rig stands. Framing does the damping.
class Head {
 public:
  Shot Film(const Vec3& position, const RigContext& context) {
    if (context.fresh) aim_ = {};
    const Vec3 point = context.SubjectPosition() + context.framed_offset;
    Anchor anchor = context.SubjectAnchor();
    anchor.position_weight = 0;
    return {.pose = {position, RotationOf(aim_.Along(point - position, context.elapsed))},
            .lens = context.lens,
            .pivot = point,
            .anchor = anchor};
  }

  void SaveOrRestore(auto& state) { state(aim_); }

 private:
  Aim aim_;
};

}  // namespace camdirector
