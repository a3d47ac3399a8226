#include "rigs/rail.h"

#include "math/state_archive.h"

namespace camdirector {

Shot RailRig::Update(const RigContext& context) {
  if (settings().speed) {
    Patrol(context);
  } else {
    Pursue(context);
  }
  return head_.Film(curve_.At(along_.value), context);
}

void RailRig::Patrol(const RigContext& context) {
  if (!context.fresh) patrolled_ += *settings().speed * context.elapsed.count();
  const bool turns_back = !curve_.closed() && curve_.length() > 0;
  along_.Follow(turns_back ? std::abs(std::remainder(patrolled_, 2 * curve_.length())) : patrolled_,
                context.Damping(settings().smooth_time), context.elapsed);
}

void RailRig::Pursue(const RigContext& context) {
  double goal = curve_.Nearest(context.SubjectPosition()) + settings().ahead;
  goal = curve_.closed() && curve_.length() > 0
             ? along_.value + std::remainder(goal - along_.value, curve_.length())
             : std::clamp(goal, 0.0, curve_.length());
  if (context.fresh) along_ = {goal};
  along_.Follow(goal, settings().smooth_time, context.elapsed, settings().max_speed);
  patrolled_ = along_.value;
}

void RailRig::Retuned(const Settings& before) {
  if (settings().points == before.points && settings().closed == before.closed) return;
  curve_ = {settings().points, settings().closed};
  Cut();
}

void RailRig::SaveOrRestore(StateArchive& state) { state(along_, patrolled_, head_); }

}  // namespace camdirector
