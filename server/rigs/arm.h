#pragma once

#include "math/rotation.h"
#include "world/obstacles.h"

namespace camdirector {

/// The line from a subject to where its rig wants the camera.
struct Arm {
  Vec3 root;
  YawPitch angles;           // from the root towards the camera
  double length;             // m
  double radius;             // m of room that the camera needs
  bool passes_thin = false;  // a pole or a bar may cross it

  /// `swing` is in degrees round and up.
  Vec3 Direction(const Vec2& swing) const {
    return RotationOf({angles.yaw + swing.x, angles.pitch - swing.y}) * kForward;
  }

  /// How many metres of its length a ball gets from a point, along a unit direction.
  double Room(const Obstacles& obstacles, const Vec3& from, const Vec3& direction,
              double ball) const;
};

}  // namespace camdirector
