#include "rigs/screen.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace camdirector {
namespace {

constexpr double kLeastDepth = 1e-6;  // m

/// Half the height of the frame that a ball needs, at the depth of its nearest point.
double Reach(const Vec3& seen, double radius, double aspect) {
  return std::max(std::abs(seen.y) + radius, (std::abs(seen.x) + radius) / aspect);
}

}  // namespace

Vec2 ScreenOf(const Lens& lens, const Vec3& seen) {
  // A depth that grows with the offset keeps the rounding on one axis from counting as a side.
  const double half_height =
      lens.HalfHeightAt(std::max({seen.z, kLeastDepth, std::hypot(seen.x, seen.y) * 1e-3}));
  return {seen.x / (half_height * lens.aspect), seen.y / half_height};
}

Vec3 RayThrough(const Lens& lens, const Vec2& screen, double distance) {
  const Vec2 across = Vec2(screen.x * lens.aspect, screen.y) * lens.HalfHeightAt(1);
  const double depth = std::sqrt(std::max(distance * distance - glm::dot(across, across), 1e-12));
  return glm::normalize(Vec3(across, lens.orthographic ? depth : 1));
}

YawPitch AimToPlace(const Shot& shot, const Vec3& point, const Vec2& screen) {
  const Vec3 way = point - shot.pose.position;
  const double distance = glm::length(way);
  if (distance < kLeastDepth) return AttitudeOf(shot.pose.rotation).aim;
  const Vec3 ray = RotationOf({}, shot.lens.roll) * RayThrough(shot.lens, screen, distance);
  const double rise = std::clamp(way.y / distance / std::hypot(ray.y, ray.z), -1.0, 1.0);
  constexpr double kVertical = std::numbers::pi / 2;  // beyond it the picture would be upside down
  const double pitch =
      std::clamp(std::atan2(ray.y, ray.z) - std::asin(rise), -kVertical, kVertical);
  const double ahead = ray.y * std::sin(pitch) + ray.z * std::cos(pitch);
  return {AnglesOf(way).yaw - glm::degrees(std::atan2(ray.x, ahead)), glm::degrees(pitch)};
}

double ShareFilled(const Shot& shot, std::span<const Ball> balls) {
  double share = 0;
  for (const Ball& ball : balls) {
    const Vec3 seen = SeenFrom(shot.pose, ball.centre);
    const double depth = seen.z - ball.radius;
    if (depth <= 0) return std::numeric_limits<double>::infinity();
    share =
        std::max(share, Reach(seen, ball.radius, shot.lens.aspect) / shot.lens.HalfHeightAt(depth));
  }
  return share;
}

double DistanceToHold(std::span<const Ball> balls, const Vec3& pivot, const Quat& rotation,
                      const Lens& lens, double area) {
  double distance = 0;
  for (const Ball& ball : balls) {
    const Vec3 seen = SeenFrom({pivot, rotation}, ball.centre);
    const double depth = Reach(seen, ball.radius, lens.aspect) / (lens.Slope() * area);
    distance = std::max(distance, std::max(depth, lens.near_clip) + ball.radius - seen.z);
  }
  return distance;
}

}  // namespace camdirector
