#include "rigs/target_picker.h"

#include <algorithm>

namespace camdirector {

std::optional<size_t> TargetFilter::Rank(EntityId id, const EntityInfo& info) const {
  size_t rank = 0;
  for (const EntityId wanted : ids) {
    if (wanted == id) return rank;
    ++rank;
  }
  for (const std::string& wanted : names) {
    if (wanted == info.name) return rank;
    ++rank;
  }
  for (const std::string& wanted : tags) {
    if (std::ranges::find(info.tags, wanted) != info.tags.end()) return rank;
    ++rank;
  }
  return rank == 0 ? std::optional<size_t>(0) : std::nullopt;
}

std::span<const Target> TargetPicker::Pick(const WorldView& world, const TargetFilter& filter,
                                           Rig::Films films, bool reconsider) {
  targets_.clear();
  const auto add = [&](const Actor& actor) {
    const TrackPoint point = world.Locate(actor);
    targets_.push_back({&actor, point.pose, point.stretch});
  };
  if (films == Rig::Films::kAll) {
    for (const Actor& actor : world.actors()) {
      if (actor.info().weight > 0 && filter.Rank(actor.id(), actor.info())) add(actor);
    }
  } else if (films == Rig::Films::kOne) {
    if (const Actor* actor = PickOne(world, filter, reconsider)) add(*actor);
  }

  continuous_ = std::ranges::any_of(targets_, [&](const Target& target) {
    return std::ranges::binary_search(seen_, Seen{target.actor->life(), target.stretch});
  });
  seen_.clear();
  for (const Target& target : targets_) seen_.push_back({target.actor->life(), target.stretch});
  std::ranges::sort(seen_);
  return targets_;
}

const Actor* TargetPicker::PickOne(const WorldView& world, const TargetFilter& filter,
                                   bool reconsider) const {
  const std::span<const Actor> actors = world.actors();
  if (!reconsider && !seen_.empty()) {
    const auto kept = std::ranges::find(actors, seen_.front().life, &Actor::life);
    if (kept != actors.end() && filter.Rank(kept->id(), kept->info())) return &*kept;
  }
  const Actor* best = nullptr;
  size_t best_rank = SIZE_MAX;
  for (const Actor& actor : actors) {
    const size_t rank = filter.Rank(actor.id(), actor.info()).value_or(SIZE_MAX);
    if (rank < best_rank) {
      best = &actor;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace camdirector
