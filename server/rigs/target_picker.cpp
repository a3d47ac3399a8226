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
  return rank == 0 && !info.box ? std::optional<size_t>(0) : std::nullopt;
}

std::span<const Target> TargetPicker::Pick(const WorldView& world, const TargetFilter& filter,
                                           Rig::Films films, bool reconsider) {
  targets_.clear();
  if (films == Rig::Films::kAll) {
    PickAll(world, filter);
  } else if (films != Rig::Films::kNobody) {
    const Actor* first = PickOne(world, filter, reconsider, nullptr);
    const Actor* second =
        films == Rig::Films::kTwo ? PickOne(world, filter, reconsider, first) : nullptr;
    // By id among equals, so that a respawn does not swap the two.
    const auto order = [&](const Actor* actor) {
      return std::pair(filter.Rank(actor->id(), actor->info()), actor->id());
    };
    if (second != nullptr && order(second) < order(first)) std::swap(first, second);
    for (const Actor* actor : {first, second}) {
      if (actor == nullptr) continue;
      const TrackPoint point = world.Locate(*actor);
      targets_.push_back({actor, point.pose, point.stretch});
    }
  }

  NoteArrivals();
  return targets_;
}

void TargetPicker::PickAll(const WorldView& world, const TargetFilter& filter) {
  const bool anyone = filter == TargetFilter();
  for (const Actor& actor : world.actors()) {
    const EntityInfo& info = actor.info();
    if (info.weight <= 0 || (anyone ? info.box.has_value() : !filter.Rank(actor.id(), info)))
      continue;
    const TrackPoint& point = world.LocatePosition(actor);
    Target& target = targets_.emplace_back();
    target.actor = &actor;
    target.pose.position = point.pose.position;
    target.stretch = point.stretch;
  }
}

void TargetPicker::NoteArrivals() {
  const auto seen_as = [](const Target& target) {
    return Seen{target.actor->life(), target.stretch};
  };
  continuous_ = !targets_.empty();
  if (std::ranges::equal(targets_, seen_, {}, seen_as)) return;
  for (Target& target : targets_)
    target.arrived = !std::ranges::binary_search(seen_, seen_as(target));
  continuous_ = !std::ranges::all_of(targets_, &Target::arrived);
  seen_.clear();
  for (const Target& target : targets_) seen_.push_back(seen_as(target));
  std::ranges::sort(seen_);
}

const Actor* TargetPicker::PickOne(const WorldView& world, const TargetFilter& filter,
                                   bool reconsider, const Actor* taken) const {
  const auto rank_of = [&](const Actor& actor) {
    return &actor == taken ? SIZE_MAX : filter.Rank(actor.id(), actor.info()).value_or(SIZE_MAX);
  };
  const std::span<const Actor> actors = world.actors();
  for (size_t i = 0; !reconsider && i < seen_.size(); ++i) {
    const auto kept = std::ranges::find(actors, seen_[i].life, &Actor::life);
    if (kept != actors.end() && rank_of(*kept) != SIZE_MAX) return &*kept;
  }
  const auto best = std::ranges::min_element(actors, {}, rank_of);
  return best != actors.end() && rank_of(*best) != SIZE_MAX ? &*best : nullptr;
}

}  // namespace camdirector
