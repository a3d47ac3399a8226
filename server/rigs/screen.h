#pragma once

// Places on screen run from -1 to 1, right and up.

#include <span>

#include "math/local_axes.h"
#include "math/rotation.h"
#include "rigs/shot.h"

namespace camdirector {

struct Ball {
  Vec3 centre;
  double radius = 0;  // m
};

/// A point in the camera's own axes.
inline Vec3 SeenFrom(const Pose& pose, const Vec3& point) {
  return glm::conjugate(pose.rotation) * (point - pose.position);
}

/// A shot that was made in other axes, as it lies in the world.
Shot ShotInWorld(Shot shot, const LocalAxes& axes);

/// Where a point in the camera's axes lands. One that is not in front lands far outside.
Vec2 ScreenOf(const Lens& lens, const Vec3& seen);

/// The direction, in the camera's axes, of a point `distance` away that lands at `screen`.
Vec3 RayThrough(const Lens& lens, const Vec2& screen, double distance);

/// The aim that puts a point at a place on screen, with the lens's roll and no other.
YawPitch AimToPlace(const Shot& shot, const Vec3& point, const Vec2& screen);

/// The least share of the frame, centred, that holds every ball. Infinite if one is behind.
double ShareFilled(const Shot& shot, std::span<const Ball> balls);

/// How far behind `pivot` a perspective camera must stand for `area` of its frame to hold them.
double DistanceToHold(std::span<const Ball> balls, const Vec3& pivot, const Quat& rotation,
                      const Lens& lens, double area);

}  // namespace camdirector
