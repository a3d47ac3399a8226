#pragma once

#include "cluster/messages.h"
#include "world/world.h"

namespace camdirector {

/// A `World` of the recent past, built from the entities that a session's owner relays.
/// `TickReader` keeps one for the time on air and one for each replay.
class RelayedWorld {
 public:
  /// Forgets the history, for when game time has jumped.
  void Restart();

  /// Throws `Refusal` if the scene does not follow from those before.
  void Add(const node::Scene& scene);

  const std::shared_ptr<World>& world() const { return world_; }

 private:
  struct RelayedEntity {
    std::shared_ptr<const EntityInfo> info;
    Entity* life = nullptr;
    uint32_t stretch = 0;  // as in `EntityFrame`
    uint64_t scene = 0;    // the number of the last scene that it was in
  };

  void Move(EntityId id, RelayedEntity& entity, const Pose& pose, const std::optional<Quat>& aim,
            uint32_t life, uint32_t stretch, Micros time);

  std::shared_ptr<World> world_ = std::make_shared<World>();
  std::map<EntityId, RelayedEntity> entities_;
  Micros time_ = Micros::min();
  uint64_t scenes_ = 0;
};

}  // namespace camdirector
