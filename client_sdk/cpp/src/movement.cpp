#include "camdirector/movement.h"

#include <algorithm>
#include <cmath>

#include "geometry.h"

namespace camdirector::client {

Movement MoveRelativeTo(const Pose& camera, double stick_x, double stick_y) {
  const double magnitude = std::hypot(stick_x, stick_y);
  if (magnitude == 0 || !std::isfinite(magnitude)) return {};
  // The camera's right still has a heading when it looks straight down.
  const Directions world = WorldDirections(camera.axes);
  const Vec3 right = DirectionsOf(camera).right;
  const double heading = std::atan2(-Dot(right, world.forward), Dot(right, world.right)) +
                         std::atan2(stick_x, stick_y);
  return {world.forward * std::cos(heading) + world.right * std::sin(heading),
          std::min(magnitude, 1.0)};
}

Quat TurnTowards(const Quat& facing, const Vec3& direction, Axes axes,
                 std::chrono::duration<double> elapsed, double degrees_per_second) {
  const Directions world = WorldDirections(axes);
  if (Length(Cross(direction, world.up)) == 0) return facing;
  const auto heading = [&](const Vec3& v) {
    return std::atan2(Dot(v, world.right), Dot(v, world.forward)) / kRadiansPerDegree;
  };
  const double gap = std::remainder(heading(direction) - heading(facing * world.forward), 360);
  const double most = std::abs(degrees_per_second * elapsed.count());
  return Turn(world.up, std::clamp(gap, -most, most), axes) * facing;
}

}  // namespace camdirector::client
