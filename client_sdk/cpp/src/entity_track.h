#pragma once

#include <deque>
#include <unordered_map>

#include "camdirector/spectator.h"
#include "origin.h"

namespace camdirector::client {

/// The recent entity frames of one feed, and the entities at any instant among them.
class EntityTrack {
 public:
  void Add(const v1::EntityChanges& changes);
  void Add(const v1::EntityFrame& frame);

  /// Held beyond either end, and short of a teleport.
  std::vector<Entity> At(uint32_t epoch, GameTime time) const;

 private:
  struct Kept {
    uint32_t epoch = 0;
    GameTime time{0};
    Origin origin;
    std::vector<std::pair<Entity, uint32_t>> entities;  // by id, each with its stretch
  };

  std::unordered_map<EntityId, std::shared_ptr<const EntityInfo>> infos_;
  std::deque<Kept> frames_;
};

}  // namespace camdirector::client
