#pragma once

#include "math/vector.h"

namespace camdirector {

/// Coordinates that are turned and moved from the world's, such as those in which a subject on a
/// wall stands upright.
struct LocalAxes {
  Quat rotation = kIdentity;  // local to world
  Vec3 world_point{0};        // one point, in both coordinates
  Vec3 local_point{0};

  Vec3 ToWorld(const Vec3& point) const { return world_point + rotation * (point - local_point); }
  Vec3 ToLocal(const Vec3& point) const {
    return local_point + glm::conjugate(rotation) * (point - world_point);
  }
  Pose ToWorld(const Pose& pose) const {
    return {ToWorld(pose.position), rotation * pose.rotation};
  }
  Pose ToLocal(const Pose& pose) const {
    return {ToLocal(pose.position), glm::conjugate(rotation) * pose.rotation};
  }

  /// The same coordinates, with world and local swapped.
  LocalAxes Inverse() const { return {glm::conjugate(rotation), local_point, world_point}; }
};

}  // namespace camdirector
