#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "world/world.h"

namespace camdirector {

/// How much of the past every view can read. The schema limits `target_lag` to it.
inline constexpr Micros kViewMemory = std::chrono::seconds(2);

/// An entity that is present in a view.
class Actor {
 public:
  Actor(const Entity& entity, Micros now)
      : entity_(&entity),
        shared_info_(&entity.InfoAt(now)),
        info_(shared_info_->get()),
        id_(entity.id),
        life_(entity.life) {}

  EntityId id() const { return id_; }
  uint32_t life() const { return life_; }
  const EntityInfo& info() const { return *info_; }
  const std::shared_ptr<const EntityInfo>& shared_info() const { return *shared_info_; }

 private:
  friend class WorldView;  // the only way to the track, so that the horizon holds

  const Entity* entity_;
  const std::shared_ptr<const EntityInfo>* shared_info_;

  // Copies, so that a walk over all actors follows no pointer.
  const EntityInfo* info_;
  EntityId id_;
  uint32_t life_;

  // Many cameras ask for the same entity on one tick.
  enum class Known : uint8_t { kNothing, kPosition, kPose };
  mutable Known known_ = Known::kNothing;
  mutable TrackPoint point_;
};

struct Sighting {
  Pose pose;
  Vec3 velocity;                 // m/s
  uint64_t stretch;              // changes when it teleports or respawns
  std::optional<double> height;  // m
};

/// The world as of one instant, with nothing visible past a horizon. Valid until the world changes.
/// It has each entity at its feet, and with the faults of its data mended.
class WorldView {
 public:
  /// Samples up to `known`, or the horizon if that is later, may show earlier ones to be wrong.
  WorldView(const World& world, Micros now, Micros horizon, Micros known = Micros::min()) {
    MoveTo(world, now, horizon, known);
  }

  /// Becomes another view, in the memory that it has.
  void MoveTo(const World& world, Micros now, Micros horizon, Micros known = Micros::min());

  Micros now() const { return now_; }
  Micros horizon() const { return horizon_; }

  /// The same instant, seeing no further ahead than `foresight`.
  WorldView Limited(Micros foresight) const;

  /// Another instant, no later than the horizon.
  WorldView Later(Micros time) const {
    return {*world_, std::clamp(time, now_, horizon_), horizon_, known_};
  }

  Origin origin() const { return world_->OriginAt(now_); }

  const PlacedLevel& level() const { return world_->LevelAt(now_); }

  /// Indices of the actors that have a box.
  std::span<const size_t> boxes() const { return present_->boxes; }

  /// Null if it is not present.
  const Actor* Find(EntityId id) const;

  /// Oldest first.
  std::span<const Actor> actors() const { return present_->actors; }

  /// The actor is one of this instant's.
  TrackPoint Locate(const Actor& actor) const;

  /// The same, but its rotation means nothing.
  const TrackPoint& LocatePosition(const Actor& actor) const {
    if (actor.known_ == Actor::Known::kNothing) {
      actor.entity_->track.PositionAt(now_, known_, actor.point_);
      actor.point_.pose.position -= actor.info().FeetToOrigin();
      actor.known_ = Actor::Known::kPosition;
    }
    return actor.point_;
  }

  /// Its origin, exactly as the game sent it.
  TrackPoint AsSent(const Actor& actor) const { return actor.entity_->track.AsSent(now_); }

  /// The rotation of its view. Empty if it has none apart from its body's.
  std::optional<Quat> AimOf(const Actor& actor) const { return actor.entity_->AimAt(now_); }

  /// Where it looks at another time, held at the horizon and short of any teleport in between.
  Quat ViewAt(const Actor& actor, Micros time) const;

  /// Its pose at another time, held at the horizon and short of any teleport in between.
  Pose PoseAt(const Actor& actor, Micros time) const;

  /// Its position at another time, short of any teleport. Past the horizon it is a guess.
  Vec3 Foresee(const Actor& actor, Micros time) const;

  /// The same for whoever has an id at that time, or at the horizon. Empty if nobody has.
  std::optional<Sighting> Foresee(EntityId id, Micros time) const;

  /// When it teleports or leaves, if it does by the horizon.
  std::optional<Micros> NextBreak(const Actor& actor) const;

  /// In m/s, over the last quarter of a second.
  Vec3 VelocityOf(const Actor& actor) const;

 private:
  struct Present {
    std::vector<Actor> actors;
    std::vector<size_t> boxes;
  };

  Sighting Along(const Entity& entity, const EntityInfo& info, uint32_t stretch, Micros time) const;

  const World* world_ = nullptr;
  Micros now_{0};
  Micros horizon_{0};
  Micros known_{0};
  std::shared_ptr<Present> present_;  // shared by the views of one instant
};

}  // namespace camdirector
