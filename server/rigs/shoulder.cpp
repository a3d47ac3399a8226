#include "rigs/shoulder.h"

#include "math/bisection.h"
#include "math/state_archive.h"

namespace camdirector {
namespace {

constexpr double kBodyShare = 0.6;  // of the shoulder's height
constexpr double kBodyArea = 0.9;   // of the frame

}  // namespace

Shot ShoulderRig::Update(const RigContext& context) {
  const Settings& s = settings();
  const YawPitch facing = AttitudeOf(context.SubjectView()).aim;
  const Vec2 goal{aim_.value.x + ShortTurn(aim_.value.x, facing.yaw),
                  std::clamp(s.pitch + facing.pitch * s.pitch_share, -80.0, 80.0)};
  if (context.fresh) aim_ = {goal};
  aim_.Follow(goal, s.smooth_time, context.elapsed, s.max_turn_rate);
  offset_.Follow(s.offset, context.Damping(s.smooth_time), context.elapsed);
  const Vec3 target = context.SubjectPosition();
  base_ = context.fresh ? target : Ease(base_, target, s.half_life, context.elapsed);

  const Quat rotation = RotationOf({aim_.value.x, aim_.value.y});
  const auto shot_from = [&](const Vec3& base) -> Shot {
    const Vec3 shoulder = base + RotationOf({.yaw = aim_.value.x}) * offset_.value;
    return {.pose = {shoulder - rotation * kForward * s.distance, rotation},
            .lens = context.lens,
            .pivot = base + kUp * offset_.value.y,
            .anchor = context.SubjectAnchor()};
  };

  // The lag grows with speed, so it is cut short where it would take the body out of frame.
  const Ball body{target + kUp * (offset_.value.y * kBodyShare)};
  const auto holds = [&](const Vec3& base) {
    return ShareFilled(shot_from(base), {&body, 1}) <= kBodyArea;
  };
  if (!holds(base_) && holds(target)) {
    const Vec3 lag = base_ - target;
    base_ = target + lag * GreatestShare([&](double share) { return holds(target + lag * share); });
  }
  return shot_from(base_);
}

void ShoulderRig::SaveOrRestore(StateArchive& state) { state(aim_, offset_, base_); }

}  // namespace camdirector
