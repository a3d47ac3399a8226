#pragma once

#include <map>
#include <memory>

#include "world/entity.h"
#include "world/level.h"

namespace camdirector {

/// The sum of the game's origin shifts up to some time.
struct Origin {
  Vec3 offset{0};  // m; the game's position is the world's plus this
  Micros since = Micros::min();
};

/// The history of one epoch. Positions keep the origin that the epoch began with, so that nothing
/// which reads them notices a shift.
class World {
 public:
  /// Starts a life at its first pose. The reference holds until the life has ended and been
  /// forgotten.
  Entity& Add(EntityId id, Micros time, const Pose& pose, std::shared_ptr<const EntityInfo> info,
              const Doubts& doubts = {});

  void Move(Entity& entity, Micros time, const Pose& pose, bool teleported, Micros at_rest_until,
            const Doubts& doubts = {});

  /// Call after each `Add` or `Move`, with the same facts. `aim` is empty if the entity has none.
  void Aim(Entity& entity, const std::optional<Quat>& aim, bool teleported, Micros at_rest_until);
  void Describe(Entity& entity, Micros time, std::shared_ptr<const EntityInfo> info);

  /// `time` is no earlier than that of the last shift.
  void ShiftOrigin(Micros time, const Vec3& offset);
  Origin OriginAt(Micros time) const;

  /// Holds from `time` on, in place of any that was to come later.
  void SetLevel(Micros time, PlacedLevel level);
  const PlacedLevel& LevelAt(Micros time) const;

  /// Drops what no view at `time` or later needs.
  void ForgetBefore(Micros time);

  /// Saves the lives that last until `from`, with their history from then on, and the origins.
  /// Restoring replaces those, and leaves the levels.
  void SaveOrRestore(StateArchive& state, Micros from);

  /// Null if no life has that number.
  Entity* LifeNumbered(EntityId id, uint32_t life);

  /// By the time of their first pose, then in the order added.
  const std::multimap<Micros, Entity>& lives() const { return lives_; }

  /// Null if the id is not present then.
  const Entity* LifeAt(EntityId id, Micros time) const;

  /// Memory held, to within the allocator's overhead.
  size_t bytes() const { return bytes_; }

 private:
  std::multimap<Micros, Entity> lives_;
  std::multimap<EntityId, Entity*> lives_by_id_;  // each id's in the order added
  std::map<Micros, Vec3> origins_;
  std::map<Micros, PlacedLevel> levels_{{Micros::min(), {}}};
  uint32_t next_life_ = 0;
  size_t bytes_ = 0;
};

}  // namespace camdirector
