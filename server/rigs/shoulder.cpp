#include "rigs/shoulder.h"

namespace camdirector {

Shot ShoulderRig::Update(const RigContext& context) {
  const Settings& s = settings();
  const YawPitch facing = AttitudeOf(context.subject().pose.rotation).aim;
  const Vec2 goal{aim_.value.x + ShortTurn(aim_.value.x, facing.yaw),
                  std::clamp(s.pitch + facing.pitch * s.pitch_share, -80.0, 80.0)};
  if (context.fresh) aim_ = {goal};
  aim_.Follow(goal, s.smooth_time, context.elapsed, s.max_turn_rate);
  offset_.Follow(s.offset, context.Damping(s.smooth_time), context.elapsed);
  const Vec3 target = context.SubjectPosition();
  base_ = context.fresh ? target : Ease(base_, target, s.half_life, context.elapsed);

  const Quat rotation = RotationOf({aim_.value.x, aim_.value.y});
  const Vec3 shoulder = base_ + RotationOf({.yaw = aim_.value.x}) * offset_.value;
  return {.pose = {shoulder - rotation * kForward * s.distance, rotation},
          .lens = context.lens,
          .pivot = base_ + kUp * offset_.value.y,
          .anchor = context.SubjectAnchor()};
}

}  // namespace camdirector
