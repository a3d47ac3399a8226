#include "rigs/chase.h"

#include <algorithm>

#include "math/bisection.h"
#include "math/damping.h"
#include "math/state_archive.h"

namespace camdirector {
namespace {

constexpr double kFreeSwing = 45;          // degrees from straight behind
constexpr Seconds kSlowestComeRound{0.2};  // half-life

/// Brings a line of sight, in the target's axes, to `degrees` from forward. Shrinking yaw and pitch
/// together takes the camera round the side, never over the top.
Vec3 Narrow(const Vec3& sight, double degrees) {
  const YawPitch angles = AnglesOf(sight);
  const auto scaled = [&](double share) {
    return RotationOf({angles.yaw * share, angles.pitch * share}) * kForward;
  };
  return scaled(GreatestShare(
      [&](double share) { return AngleBetween(scaled(share), kForward) <= degrees; }, 40));
}

}  // namespace

Shot ChaseRig::Update(const RigContext& context) {
  const Settings& s = settings();
  const Pose target =
      context.PoseAt(context.subject(), context.world.now() - ToMicros(s.target_lag));
  const Vec3 pivot =
      context.OnSubject({target.position + context.slack, target.rotation}, s.offset);
  const bool rigid = context.fresh || s.half_life.count() == 0;
  if (rigid) aim_ = {};
  sight_ = rigid ? target.rotation * kForward : Swing(pivot, target.rotation, context.elapsed);
  position_ = pivot - sight_ * s.distance;

  YawPitch angles = aim_.Along(sight_, context.elapsed);
  angles.pitch += s.look_down;
  return {.pose = {position_, RotationOf(angles)},
          .lens = context.lens,
          .pivot = pivot,
          .anchor = context.SubjectAnchor()};
}

Vec3 ChaseRig::Swing(const Vec3& pivot, const Quat& facing, Seconds elapsed) const {
  const Settings& s = settings();
  const Vec3 forward = facing * kForward;
  const Vec3 eased = Ease(pivot - position_, forward * s.distance, s.half_life, elapsed);
  const Vec3 sight = glm::length(eased) > 1e-9 ? glm::normalize(eased) : sight_;

  // Easing alone leaves the camera in front of a car that reverses fast or spins on the spot.
  const double was = AngleBetween(sight_, forward);
  const double allowed =
      std::max(kFreeSwing, Ease(was, 0.0, std::min(s.half_life, kSlowestComeRound), elapsed));
  if (AngleBetween(sight, forward) <= allowed) return sight;
  return facing * Narrow(glm::conjugate(facing) * (was > kFreeSwing + 1 ? sight_ : sight), allowed);
}

void ChaseRig::SaveOrRestore(StateArchive& state) { state(position_, sight_, aim_); }

}  // namespace camdirector
