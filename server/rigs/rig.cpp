#include "rigs/rig.h"

namespace camdirector {

Vec3 FeetIn(const LocalAxes& axes, const Vec3& feet, const EntityInfo& info) {
  return axes.ToLocal(feet + info.FeetToOrigin()) - info.FeetToOrigin();
}

Vec3 RigContext::Foresee(const Target& target, Micros time) const {
  const Vec3 feet = world.Foresee(*target.actor, time);
  return axes ? FeetIn(*axes, feet, target.actor->info()) : feet;
}

Pose RigContext::PoseAt(const Target& target, Micros time) const {
  Pose pose = world.PoseAt(*target.actor, time);
  if (axes)
    pose = {FeetIn(*axes, pose.position, target.actor->info()), axes->ToLocal(pose).rotation};
  if (faces_travel) pose.rotation = target.pose.rotation;
  return pose;
}

Quat RigContext::SubjectView() const {
  const std::optional<Quat> aim = world.AimOf(*subject().actor);
  if (!aim || ignores_aim) return subject().pose.rotation;
  return axes ? glm::conjugate(axes->rotation) * *aim : *aim;
}

Vec3 RigContext::VelocityOf(const Target& target) const {
  const Vec3 velocity = world.VelocityOf(*target.actor);
  return axes ? glm::conjugate(axes->rotation) * velocity : velocity;
}

}  // namespace camdirector
