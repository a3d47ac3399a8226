#include "rigs/first_person.h"

#include "math/damping.h"

namespace camdirector {

Shot FirstPersonRig::Update(const RigContext& context) {
  const Pose& target = context.subject().pose;
  rotation_ = context.fresh ? target.rotation
                            : Slerp(rotation_, target.rotation,
                                    EaseShare(settings().aim_half_life, context.elapsed));
  const Vec3 eye = context.OnSubject(target, settings().offset);
  Anchor anchor = context.SubjectAnchor();
  anchor.aim_weight = 0;
  return {.pose = {eye, rotation_}, .lens = context.lens, .pivot = eye, .anchor = anchor};
}

}  // namespace camdirector
