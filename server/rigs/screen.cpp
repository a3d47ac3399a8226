#include "rigs/screen.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>
#include <numbers>

namespace camdirector {
namespace {

constexpr double kLeastDepth = 1e-6;  // m

/// Takes many balls into one camera's axes.
class Viewpoint {
 public:
  struct Seen {
    double reach;  // m; half the height of the frame that it needs
    double depth;  // m to its nearest point
  };

  Viewpoint(const Pose& pose, double aspect)
      : position_(pose.position), axes_(glm::mat3_cast(pose.rotation)), narrowing_(1 / aspect) {}

  Seen Of(const Ball& ball) const {
    const Vec3 way = ball.centre - position_;
    return {std::max(std::abs(glm::dot(axes_[1], way)) + ball.radius,
                     (std::abs(glm::dot(axes_[0], way)) + ball.radius) * narrowing_),
            glm::dot(axes_[2], way) - ball.radius};
  }

 private:
  Vec3 position_;
  glm::dmat3 axes_;
  double narrowing_;
};

}  // namespace

Shot ShotInWorld(Shot shot, const LocalAxes& axes) {
  shot.pose = axes.ToWorld(shot.pose);
  shot.pivot = axes.ToWorld(shot.pivot);
  shot.anchor.position = axes.ToWorld(shot.anchor.position);
  if (shot.subject_point) shot.subject_point = axes.ToWorld(*shot.subject_point);
  return shot;
}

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
  if (balls.empty()) return 0;
  const Lens& lens = shot.lens;
  const Viewpoint viewpoint(shot.pose, lens.aspect);
  double most = 0;
  for (const Ball& ball : balls) {
    const auto [reach, depth] = viewpoint.Of(ball);
    if (depth <= 0) return std::numeric_limits<double>::infinity();
    most = std::max(most, lens.orthographic ? reach : reach / depth);
  }
  return most / lens.HalfHeightAt(1);
}

double DistanceToHold(std::span<const Ball> balls, const Vec3& pivot, const Quat& rotation,
                      const Lens& lens, double area) {
  const Viewpoint viewpoint({pivot, rotation}, lens.aspect);
  const double depth_for_reach = 1 / (lens.Slope() * area);
  double distance = 0;
  for (const Ball& ball : balls) {
    const auto [reach, depth] = viewpoint.Of(ball);
    distance = std::max(distance, std::max(reach * depth_for_reach, lens.near_clip) - depth);
  }
  return distance;
}

}  // namespace camdirector
