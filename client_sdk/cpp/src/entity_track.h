#pragma once

#include <deque>
#include <unordered_map>

#include "camdirector/spectator.h"
#include "convert.h"

namespace camdirector::client {

/// The recent entity frames of one feed, and the entities at any instant among them. They go by
/// tick, since a replay moves them while game time may stand still.
class EntityTrack {
 public:
  void Add(const v1::EntityChanges& changes);

  /// `lag` is `Cadence::lag`.
  void Add(const v1::EntityFrame& frame, uint64_t lag = 0);

  /// Call before adding a frame. A skip or a broken link can part the last one from its pose, and
  /// entities must move between the same ticks as the camera.
  void DropLastUnlessAt(std::optional<uint64_t> pose_tick);

  /// Held beyond either end, and short of a teleport.
  std::vector<Entity> At(const Frame& sample) const;

 private:
  struct Kept {
    uint32_t epoch = 0;
    double tick = 0;
    std::vector<std::pair<Entity, uint32_t>> entities;  // by id, with stretches, without the origin
  };

  std::unordered_map<EntityId, std::shared_ptr<const EntityInfo>> infos_;
  std::deque<Kept> frames_;
};

}  // namespace camdirector::client
