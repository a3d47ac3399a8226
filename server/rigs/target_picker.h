#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rigs/rig.h"

namespace camdirector {

/// Whom a camera films. An empty filter matches every entity that is not a wall.
struct TargetFilter {
  std::vector<EntityId> ids;
  std::vector<std::string> names;
  std::vector<std::string> tags;

  /// The place of the first item that matches, counting ids, then names, then tags.
  std::optional<size_t> Rank(EntityId id, const EntityInfo& info) const;

  bool operator==(const TargetFilter&) const = default;
};

/// Finds a camera's targets on each tick, and notices when none of them carries on from the last.
class TargetPicker {
 public:
  /// `reconsider` lets a better match displace a subject that is still present.
  std::span<const Target> Pick(const WorldView& world, const TargetFilter& filter, Rig::Films films,
                               bool reconsider);

  /// Whether some target of the last `Pick` was one before it too, and has not teleported.
  bool continuous() const { return continuous_; }

  void SaveOrRestore(auto& state) { state(seen_, continuous_); }

 private:
  struct Seen {
    uint32_t life;
    uint32_t stretch;

    auto operator<=>(const Seen&) const = default;
  };

  /// The best match but `taken`, and one that was a target before all others.
  const Actor* PickOne(const WorldView& world, const TargetFilter& filter, bool reconsider,
                       const Actor* taken) const;

  void PickAll(const WorldView& world, const TargetFilter& filter);
  void NoteArrivals();

  std::vector<Target> targets_;
  std::vector<Seen> seen_;  // sorted
  bool continuous_ = false;
};

}  // namespace camdirector
