#include "rigs/orbit.h"

#include "math/damping.h"
#include "math/state_archive.h"

namespace camdirector {

Shot OrbitRig::Update(const RigContext& context) {
  const Settings& s = settings();
  Recentre(context);
  // A configured distance outside the limits stays until the stick brings it in.
  distance_ =
      std::clamp(distance_ * std::exp2(-context.input.zoom * s.zoom_rate * context.elapsed.count()),
                 std::min(distance_, s.min_distance), std::max(distance_, s.max_distance));
  const Quat rotation =
      RotationOf(angles_.Update(context.input, s.feel, context.elapsed, context.fresh));
  const Vec3 goal = context.SubjectPosition() + s.offset;
  pivot_ = context.fresh ? goal : Ease(pivot_, goal, s.pivot_half_life, context.elapsed);
  return {.pose = {pivot_ - rotation * kForward * distance_, rotation},
          .lens = context.lens,
          .pivot = pivot_,
          .anchor = context.SubjectAnchor(),
          .turn_range = s.feel.Predictable(s.feel.pitch_range)};
}

void OrbitRig::Recentre(const RigContext& context) {
  const Settings& s = settings();
  unsteered_ = context.input.Turns() ? Seconds(0) : unsteered_ + context.elapsed;
  if (!s.recentre_after || unsteered_ <= *s.recentre_after) return;
  angles_.Approach(
      {AttitudeOf(context.subject().pose.rotation).aim.yaw + s.angles.yaw, s.angles.pitch},
      EaseShare(context.Damping(s.recentre_half_life), context.elapsed));
}

void OrbitRig::StartAt(const Pose& pose) {
  Settings start = settings();
  start.angles = AttitudeOf(pose.rotation).aim;
  Change(start);
}

void OrbitRig::Retuned(const Settings& before) {
  angles_.Retune(before.angles, settings().angles);
  if (settings().distance != before.distance) distance_ = settings().distance;
}

void OrbitRig::SaveOrRestore(StateArchive& state) { state(angles_, distance_, unsteered_, pivot_); }

}  // namespace camdirector
