#include "math/rotation.h"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace camdirector {

Quat RotationOf(YawPitch angles) {
  return glm::angleAxis(glm::radians(angles.yaw), kUp) *
         glm::angleAxis(glm::radians(angles.pitch), kRight);
}

Quat RotationOf(YawPitch angles, double roll) {
  return RotationOf(angles) * glm::angleAxis(glm::radians(roll), kForward);
}

Attitude AttitudeOf(const Quat& rotation) {
  const Vec3 forward = rotation * kForward;
  YawPitch aim = AnglesOf(forward);
  if (std::hypot(forward.x, forward.z) < 1e-6) aim.yaw = AnglesOf(rotation * kUp * -forward.y).yaw;
  const Vec3 right = glm::conjugate(RotationOf(aim)) * rotation * kRight;
  return {aim, glm::degrees(std::atan2(right.y, right.x))};
}

YawPitch AnglesOf(const Vec3& direction) {
  const double level = std::hypot(direction.x, direction.z);
  return {.yaw = level > 0 ? glm::degrees(std::atan2(direction.x, direction.z)) : 0,
          .pitch = glm::degrees(std::atan2(-direction.y, level))};
}

double ShortTurn(double from_degrees, double to_degrees) {
  return std::remainder(to_degrees - from_degrees, 360.0);
}

double AngleBetween(const Vec3& a, const Vec3& b) {
  return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

Quat TurnBetween(const Vec3& from, const Vec3& to, const Vec3& axis, double share) {
  const Vec3 square = glm::cross(from, to);
  const double sine = glm::length(square);
  const double cosine = glm::dot(from, to);
  const bool opposite = sine <= -1e-6 * cosine;
  if (sine == 0 && cosine >= 0) return kIdentity;
  return glm::angleAxis(std::atan2(sine, cosine) * share, opposite ? axis : square / sine);
}

Pose Interpolate(const Pose& from, const Pose& to, double share) {
  return {from.position + (to.position - from.position) * share,
          Slerp(from.rotation, to.rotation, share)};
}

Quat Slerp(const Quat& from, const Quat& to, double share) {
  return glm::normalize(glm::slerp(from, to, share));
}

}  // namespace camdirector
