#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "world/track.h"

namespace camdirector {

/// The game's own number for an entity; never 0.
using EntityId = uint64_t;

/// m. Lengths that suit a person are for this height.
inline constexpr double kPersonHeight = 1.75;

struct EntityInfo {
  std::string name;
  std::vector<std::string> tags;
  double radius = 0;             // m
  double weight = 1;             // pull on a group; 0 leaves the entity out
  std::optional<Vec3> box;       // m; its size, if it is a wall that moves
  std::optional<double> height;  // m
  double origin_share = 0;  // where its origin lies in that height: 0 at the feet, 1 at the top
  std::optional<double> eye_height;  // m above its feet

  /// From its feet to its origin, when it stands upright.
  Vec3 FeetToOrigin() const { return kUp * (height.value_or(0) * origin_share); }

  bool operator==(const EntityInfo&) const = default;
};

/// One life of an entity, from its first pose to its despawn.
struct Entity {
  EntityId id = 0;
  uint32_t life = 0;  // tells apart the lives of a reused id
  Track track;
  std::map<Micros, std::shared_ptr<const EntityInfo>> infos;  // each holds from its time on
  Micros first_present{0};
  Micros last_present = Micros::max();

  /// The rotations of its view, once it has had one. A guessed one stands for a time with none.
  std::optional<Track> aims;

  /// Empty if it has no aim apart from its body then.
  std::optional<Quat> AimAt(Micros time) const {
    if (!aims) return std::nullopt;
    const TrackPoint point = aims->AsSent(time);
    return point.guessed_rotation ? std::nullopt : std::optional(point.pose.rotation);
  }

  size_t track_bytes() const { return track.bytes() + (aims ? aims->bytes() : 0); }

  const std::shared_ptr<const EntityInfo>& InfoAt(Micros time) const {
    if (infos.size() == 1) return infos.begin()->second;
    const auto after = infos.upper_bound(time);
    return (after == infos.begin() ? after : std::prev(after))->second;
  }
};

struct GameEvent {
  Micros time{0};
  std::string kind;
  EntityId subject = 0;   // who did it, or 0
  EntityId object = 0;    // to whom, or 0
  double importance = 0;  // 0 to 1
  std::optional<Vec3> position;
  bool hearsay = false;  // a peer reported it, and it names only other senders' entities
};

}  // namespace camdirector
