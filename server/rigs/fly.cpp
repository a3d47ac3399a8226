#include "rigs/fly.h"

#include "math/state_archive.h"

namespace camdirector {

Shot FlyRig::Update(const RigContext& context) {
  const SteeredAngles::Feel feel{.turn_rate = settings().turn_rate,
                                 .pitch_range = {-89, 89},
                                 .yaw_range = settings().yaw_range};
  const Quat rotation =
      RotationOf(angles_.Update(context.input, feel, context.elapsed, context.fresh));
  const Vec3& move = context.input.move;
  position_ += (rotation * Vec3(move.x, 0, move.z) + kUp * move.y) * settings().speed *
               context.elapsed.count();
  return {.pose = {position_, rotation},
          .lens = context.lens,
          .pivot = position_,
          .turn_range = feel.Predictable(feel.pitch_range)};
}

void FlyRig::StartAt(const Pose& pose) {
  Settings start = settings();
  start.position = pose.position;
  start.angles = AttitudeOf(pose.rotation).aim;
  Change(start);
  TakeCut();  // there was no shot to cut from
}

void FlyRig::Retuned(const Settings& before) {
  angles_.Retune(before.angles, settings().angles);
  if (settings().position == before.position) return;
  position_ = settings().position;
  Cut();
}

void FlyRig::SaveOrRestore(StateArchive& state) { state(angles_, position_); }

}  // namespace camdirector
