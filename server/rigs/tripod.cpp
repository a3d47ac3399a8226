#include "rigs/tripod.h"

#include "math/state_archive.h"

namespace camdirector {

Shot TripodRig::Update(const RigContext& context) {
  const Settings& s = settings();
  if (!s.look_at) return head_.Film(s.position, context);
  const SteeredAngles::Feel feel{
      .turn_rate = s.turn_rate, .pitch_range = {-90, 90}, .yaw_range = s.yaw_range};
  return {.pose = {s.position,
                   RotationOf(angles_.Update(context.input, feel, context.elapsed, context.fresh))},
          .lens = context.lens,
          .pivot = s.position,
          .turn_range = feel.Predictable(feel.pitch_range)};
}

YawPitch TripodRig::StartingAngles() const {
  return AnglesOf(settings().look_at.value_or(settings().position) - settings().position);
}

void TripodRig::Retuned(const Settings& before) {
  if (settings().position == before.position && settings().look_at == before.look_at) return;
  angles_ = SteeredAngles(StartingAngles());
  Cut();
}

void TripodRig::SaveOrRestore(StateArchive& state) { state(head_, angles_); }

}  // namespace camdirector
