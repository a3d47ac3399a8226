#include "rigs/follow.h"

#include <algorithm>

#include "math/damping.h"
#include "math/state_archive.h"
#include "rigs/aim.h"

namespace camdirector {

Shot FollowRig::Update(const RigContext& context) {
  const Settings& s = settings();
  const Vec3 target = context.SubjectPosition();
  const SteeredAngles::Feel feel{
      .turn_rate = s.turn_rate, .half_life = s.yaw_half_life, .yaw_range = s.yaw_range};
  const double facing = s.use_heading ? AttitudeOf(context.subject().pose.rotation).aim.yaw : 0;
  target_yaw_ +=
      ShortTurn(target_yaw_, facing) * EaseShare(context.Damping(s.yaw_half_life), context.elapsed);
  const double yaw =
      target_yaw_ + heading_.Update(context.input, feel, context.elapsed, context.fresh).yaw;

  wanted_height_ -= context.input.zoom * s.zoom_rate * context.elapsed.count();
  wanted_height_ = std::clamp(wanted_height_, s.min_height, s.max_height);
  world_height_ = Ease(world_height_, target.y + wanted_height_,
                       context.Damping(s.height_half_life), context.elapsed);

  Vec3 position = target - RotationOf({.yaw = yaw}) * kForward * s.distance;
  position.y = world_height_;

  // The heading is the aim's yaw even straight overhead, so only the pitch could flip.
  if (position != target) {
    const double turn = AnglesOf(target - position).pitch - pitch_;
    const double limit = context.fresh ? 180 : FlipLimit(context.elapsed);
    pitch_ += std::clamp(turn, -limit, limit);
  }
  return {.pose = {position, RotationOf({yaw, pitch_})},
          .lens = context.lens,
          .pivot = target,
          .anchor = context.SubjectAnchor(),
          .turn_range = feel.Predictable({pitch_, pitch_})};
}

void FollowRig::StartAt(const Pose& pose) {
  Settings start = settings();
  if (!start.use_heading) start.yaw = AttitudeOf(pose.rotation).aim.yaw;
  Change(start);
}

void FollowRig::Retuned(const Settings& before) {
  heading_.Retune({.yaw = before.yaw}, {.yaw = settings().yaw});
  if (settings().height != before.height) wanted_height_ = settings().height;
}

void FollowRig::SaveOrRestore(StateArchive& state) {
  state(heading_, target_yaw_, wanted_height_, world_height_, pitch_);
}

}  // namespace camdirector
