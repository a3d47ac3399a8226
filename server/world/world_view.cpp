#include "world/world_view.h"

#include <algorithm>

namespace camdirector {

WorldView::WorldView(const World& world, Micros now, Micros horizon)
    : world_(&world), now_(now), horizon_(horizon) {
  for (const auto& [born, entity] : world.lives()) {
    if (born > now) break;
    if (now <= entity.last_present) actors_.emplace_back(entity, now);
  }
}

Pose WorldView::PoseAt(const Actor& actor, Micros time) const {
  return actor.entity_->track.Within(Locate(actor).stretch,
                                     std::clamp(time, now_ - kViewMemory, horizon_));
}

}  // namespace camdirector
