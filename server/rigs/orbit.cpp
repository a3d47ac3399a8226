#include "rigs/orbit.h"

#include "math/damping.h"

namespace camdirector {

Shot OrbitRig::Update(const RigContext& context) {
  const Settings& s = settings();
  const Quat rotation =
      RotationOf(angles_.Update(context.input, s.feel, context.elapsed, context.fresh));
  const Vec3 goal = context.subject().pose.position + s.offset;
  pivot_ = context.fresh ? goal : Ease(pivot_, goal, s.pivot_half_life, context.elapsed);
  return {.pose = {pivot_ - rotation * kForward * s.distance, rotation},
          .lens = context.lens,
          .pivot = pivot_,
          .anchor = context.SubjectAnchor(),
          .turn_range = s.feel.pitch_range};
}

void OrbitRig::Retuned(const Settings& before) { angles_.Retune(before.angles, settings().angles); }

}  // namespace camdirector
