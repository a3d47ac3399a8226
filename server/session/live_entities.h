#pragma once

#include <map>
#include <span>

#include "session/decode.h"
#include "session/sender.h"
#include "world/motion_mender.h"
#include "world/world.h"

namespace camdirector {

/// The entities that are alive in the game now, and who owns each. `Intake` owns it, and writes
/// their history to the `World` through it.
class LiveEntities {
 public:
  struct Member {
    SenderId owner = 0;
    std::shared_ptr<const EntityInfo> info;
    Entity* life = nullptr;       // null until its first pose in the newest epoch
    std::optional<Pose> carried;  // from the last epoch, until it has a pose of its own
    MotionMender mender;
    Quat rotation = kIdentity;  // the last that was sent
    uint64_t last_check = 0;
  };

  const std::map<EntityId, Member>& members() const { return members_; }

  /// Empty if the entity is not alive.
  std::optional<SenderId> OwnerOf(EntityId id) const {
    const auto found = members_.find(id);
    return found != members_.end() ? std::optional(found->second.owner) : std::nullopt;
  }

  /// How many entities each sender has.
  const std::map<SenderId, size_t>& owned() const { return owned_; }

  /// Adds an entity, or changes one of the sender's from `time` on.
  void Spawn(const Sender& sender, EntityId id, EntityInfo info, Micros time, World& world,
             const Limits& limits);
  void Despawn(const Sender& sender, EntityId id, Micros last_present);
  void DespawnAll(SenderId owner, Micros last_present);

  /// Refuses transforms of entities that are unknown, another sender's, or named twice.
  void Check(const Sender& sender, std::span<const Transform> transforms);

  /// Adds the transforms to their entities' history. They must have passed `Check`.
  void Move(const Sender& sender, Micros time, std::span<const Transform> transforms,
            bool has_rotations, World& world);

  /// The time after which some entity's samples may yet be refuted, when all up to `now` have come.
  Micros DoubtedAfter(Micros now) const;

  /// Detaches every entity from the world of an epoch that is closing, and keeps its last pose.
  void LeaveWorld(const Vec3& origin);

  /// Adds the entities that `LeaveWorld` detached to a new world, where they last stood.
  void EnterWorld(World& world, Micros start);

  /// `world` has been saved or restored just before.
  void SaveOrRestore(StateArchive& state, World& world);

 private:
  Member& Owned(const Sender& sender, EntityId id);
  static void EndLife(Member& member, Micros last_present);

  std::map<EntityId, Member> members_;  // ordered, so that epochs open the same way everywhere
  std::map<SenderId, size_t> owned_;
  uint64_t checks_ = 0;
};

}  // namespace camdirector
