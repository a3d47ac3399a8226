#include "director/blend.h"

#include <glm/ext/quaternion_trigonometric.hpp>

namespace camdirector {
namespace {

constexpr double kLeastDepth = 1e-3;  // m
constexpr double kSameUp = 30;        // degrees

Vec3 Lerp(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

/// At a steady ratio, which is how a zoom looks even.
double Grow(double from, double to, double share) { return from * std::pow(to / from, share); }

Lens MixLenses(const Lens& from, const Lens& to, double share) {
  return {.fov = Lens::FovOf(Grow(from.Slope(), to.Slope(), share)),
          .aspect = std::lerp(from.aspect, to.aspect, share),
          .orthographic = to.orthographic,
          .ortho_size = Grow(from.ortho_size, to.ortho_size, share),
          .roll = std::lerp(from.roll, to.roll, share),
          .near_clip = std::lerp(from.near_clip, to.near_clip, share),
          .far_clip = std::lerp(from.far_clip, to.far_clip, share),
          .focus_distance = Grow(from.focus_distance, to.focus_distance, share)};
}

Anchor MixAnchors(Anchor from, Anchor to, double share) {
  const auto weight = static_cast<float>(share);
  if (from.entity == to.entity) {
    to.position_weight = std::lerp(from.position_weight, to.position_weight, weight);
    to.aim_weight = std::lerp(from.aim_weight, to.aim_weight, weight);
    return to;
  }
  // One fades out by half way, and then the other fades in.
  Anchor anchor = share < 0.5 ? from : to;
  anchor.position_weight *= std::abs(2 * weight - 1);
  anchor.aim_weight *= std::abs(2 * weight - 1);
  return anchor;
}

bool FacesItsSubject(const Shot& shot) {
  return shot.subject_point && SeenFrom(shot.pose, *shot.subject_point).z > kLeastDepth;
}

}  // namespace

double Pace(Curve curve, double progress) {
  switch (curve) {
    case Curve::kLinear:
      return progress;
    case Curve::kEaseIn:
      return progress * progress;
    case Curve::kEaseOut:
      return progress * (2 - progress);
    case Curve::kEaseInOut:
      break;
  }
  return progress * progress * (3 - 2 * progress);
}

Quat Blend::MixAttitudes(const Quat& from, const Quat& to, double share) {
  const Attitude a = AttitudeOf(from);
  const Attitude b = AttitudeOf(to);
  turn_ += ShortTurn(turn_, b.aim.yaw - a.aim.yaw);
  const YawPitch aim{a.aim.yaw + turn_ * share, std::lerp(a.aim.pitch, b.aim.pitch, share)};
  return RotationOf(aim, a.roll + ShortTurn(a.roll, b.roll) * share);
}

Quat Blend::MixRotations(const Shot& from, const Shot& to, double share) {
  if (!from.own_axes && !to.own_axes)
    return MixAttitudes(from.pose.rotation, to.pose.rotation, share);
  if (!shares_up_)
    shares_up_ = from.own_axes && to.own_axes &&
                 AngleBetween(*from.own_axes * kUp, *to.own_axes * kUp) < kSameUp;
  if (*shares_up_ && to.own_axes) {
    const Quat to_local = glm::conjugate(*to.own_axes);
    return *to.own_axes *
           MixAttitudes(to_local * from.pose.rotation, to_local * to.pose.rotation, share);
  }
  // With no horizon in common, it turns about one axis. The sign keeps it on the side that it
  // chose.
  const Quat turn = glm::conjugate(from.pose.rotation) * to.pose.rotation;
  whole_turn_ = glm::dot(turn, whole_turn_) < 0 ? -turn : turn;
  const Vec3 axis(whole_turn_.x, whole_turn_.y, whole_turn_.z);
  if (axis == Vec3(0)) return to.pose.rotation;
  return from.pose.rotation *
         glm::angleAxis(2 * std::atan2(glm::length(axis), whole_turn_.w) * share,
                        glm::normalize(axis));
}

Shot Blend::Mix(const Shot& from, const Shot& to, double share) {
  Shot shot{
      .pose = {Lerp(from.pose.position, to.pose.position, share), MixRotations(from, to, share)},
      .lens = MixLenses(from.lens, to.lens, share),
      .pivot = Lerp(from.pivot, to.pivot, share),
      .anchor = MixAnchors(from.anchor, to.anchor, share),
      .own_axes = to.own_axes ? to.own_axes : from.own_axes};
  if (!FacesItsSubject(from) || !FacesItsSubject(to)) return shot;

  // Mixing where the subject is in each camera's own axes takes the camera round it as it turns.
  const Vec3 seen_from = SeenFrom(from.pose, *from.subject_point);
  const Vec3 seen_to = SeenFrom(to.pose, *to.subject_point);
  const Vec2 place =
      ScreenOf(from.lens, seen_from) * (1 - share) + ScreenOf(to.lens, seen_to) * share;
  const double depth = std::lerp(seen_from.z, seen_to.z, share);
  const Vec3 seen(place * Vec2(shot.lens.aspect, 1) * shot.lens.HalfHeightAt(depth), depth);
  shot.subject_point = Lerp(*from.subject_point, *to.subject_point, share);
  shot.pose.position = *shot.subject_point - shot.pose.rotation * seen;
  return shot;
}

}  // namespace camdirector
