#include "rigs/first_person.h"

#include "math/damping.h"
#include "math/state_archive.h"

namespace camdirector {

Shot FirstPersonRig::Update(const RigContext& context) {
  const Actor& actor = *context.subject().actor;
  const Quat view = context.SubjectView();
  rotation_ = context.fresh
                  ? view
                  : Slerp(rotation_, view, EaseShare(settings().aim_half_life, context.elapsed));
  Vec3 offset = settings().offset;
  if (settings().at_eyes) offset.y = actor.info().eye_height.value_or(offset.y);
  const Vec3 eye = context.OnSubject(context.subject().pose, offset);
  Anchor anchor = context.SubjectAnchor();
  anchor.aim_weight = 0;
  return {.pose = {eye, rotation_},
          .lens = context.lens,
          .pivot = eye,
          .anchor = anchor,
          .hidden = settings().at_eyes || context.world.AimOf(actor) ? actor.id() : 0};
}

void FirstPersonRig::SaveOrRestore(StateArchive& state) { state(rotation_); }

}  // namespace camdirector
