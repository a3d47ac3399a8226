#include "world/world_view.h"

#include <algorithm>

namespace camdirector {

WorldView::WorldView(const World& world, Micros now, Micros horizon)
    : world_(&world), now_(now), horizon_(horizon) {
  for (const auto& [born, entity] : world.lives()) {
    if (born > now) break;
    if (now > entity.last_present) continue;
    if (actors_.emplace_back(entity, now).info().box) boxes_.push_back(actors_.size() - 1);
  }
}

const Actor* WorldView::Find(EntityId id) const {
  const auto found = std::ranges::find(actors_, id, &Actor::id);
  return found != actors_.end() ? &*found : nullptr;
}

Vec3 WorldView::VelocityOf(const Actor& actor) const {
  constexpr std::chrono::milliseconds kSpan{250};
  return (Locate(actor).pose.position - PoseAt(actor, now_ - kSpan).position) /
         Seconds(kSpan).count();
}

Pose WorldView::PoseAt(const Actor& actor, Micros time) const {
  return actor.entity_->track.Within(Locate(actor).stretch,
                                     std::clamp(time, now_ - kViewMemory, horizon_));
}

}  // namespace camdirector
