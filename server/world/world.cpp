#include "world/world.h"

#include <algorithm>

#include "math/state_archive.h"

namespace camdirector {
namespace {

constexpr size_t kNodeBytes = 64;
constexpr size_t kLifeBytes = sizeof(Entity) + 640;  // with the track's first block

size_t BytesOf(const EntityInfo& info) {
  size_t bytes = kNodeBytes + sizeof(info) + info.name.size();
  for (const std::string& tag : info.tags) bytes += sizeof(std::string) + tag.size();
  return bytes;
}

size_t BytesOf(const PlacedLevel& placed) {
  return placed.level ? kNodeBytes + placed.level->bytes() : 0;
}

/// Whether the first item of a map from start times has been replaced by `time`.
template <typename Map>
bool FirstIsOutdated(const Map& items, Micros time) {
  return items.size() > 1 && std::next(items.begin())->first <= time;
}

void SaveOrRestoreLife(StateArchive& state, Entity& entity, Micros from) {
  bool has_aims = entity.aims.has_value();
  state(entity.id, entity.life, entity.infos, entity.first_present, entity.last_present, has_aims);
  state.Require(!entity.infos.empty() && std::ranges::all_of(entity.infos, [](const auto& item) {
    return item.second != nullptr;
  }));
  entity.track.SaveOrRestore(state, from);
  if (has_aims) (entity.aims ? *entity.aims : entity.aims.emplace()).SaveOrRestore(state, from);
}

}  // namespace

Entity& World::Add(EntityId id, Micros time, const Pose& pose,
                   std::shared_ptr<const EntityInfo> info, const Doubts& doubts) {
  Entity& entity =
      lives_.emplace(time, Entity{.id = id, .life = next_life_++, .first_present = time})->second;
  // A reused id is never present twice.
  const auto added = lives_by_id_.emplace(id, &entity);
  if (added != lives_by_id_.begin() && std::prev(added)->first == id) {
    Micros& last_present = std::prev(added)->second->last_present;
    last_present = std::min(last_present, time - Micros(1));
  }
  bytes_ += kLifeBytes;
  Describe(entity, time, std::move(info));
  Move(entity, time, pose, false, time, doubts);
  return entity;
}

void World::Move(Entity& entity, Micros time, const Pose& pose, bool teleported,
                 Micros at_rest_until, const Doubts& doubts) {
  const size_t before = entity.track.bytes();
  entity.track.Append(time, pose, teleported, at_rest_until, doubts);
  bytes_ += entity.track.bytes() - before;
}

void World::Aim(Entity& entity, const std::optional<Quat>& aim, bool teleported,
                Micros at_rest_until) {
  if (!aim && !entity.aims) return;
  const size_t before = entity.track_bytes();
  const Micros time = entity.track.last_time();
  const Pose body{.rotation = entity.track.last_pose().rotation};
  if (!entity.aims && time > entity.first_present)
    entity.aims.emplace().Append(time - Micros(1), body, false, time, {.guessed_rotation = true});
  if (!entity.aims) entity.aims.emplace();
  // The position tells the two kinds of sample apart, so that neither is dropped as a repeat.
  entity.aims->Append(time, aim ? Pose{kUp, *aim} : body, teleported, at_rest_until,
                      {.guessed_rotation = !aim});
  bytes_ += entity.track_bytes() - before;
}

void World::Describe(Entity& entity, Micros time, std::shared_ptr<const EntityInfo> info) {
  if (!entity.infos.empty()) time = std::max(time, entity.infos.rbegin()->first);
  auto& slot = entity.infos[time];
  if (slot) bytes_ -= BytesOf(*slot);
  bytes_ += BytesOf(*info);
  slot = std::move(info);
}

const Entity* World::LifeAt(EntityId id, Micros time) const {
  for (auto life = lives_by_id_.lower_bound(id); life != lives_by_id_.end() && life->first == id;
       ++life) {
    if (life->second->first_present <= time && time <= life->second->last_present)
      return life->second;
  }
  return nullptr;
}

void World::ShiftOrigin(Micros time, const Vec3& offset) {
  const Vec3 total = OriginAt(time).offset + offset;
  if (origins_.insert_or_assign(time, total).second) bytes_ += kNodeBytes;
}

Origin World::OriginAt(Micros time) const {
  const auto after = origins_.upper_bound(time);
  if (after == origins_.begin()) return {};
  return {std::prev(after)->second, std::prev(after)->first};
}

void World::SetLevel(Micros time, PlacedLevel level) {
  time = std::max(time, levels_.begin()->first);
  for (auto later = levels_.lower_bound(time); later != levels_.end();
       later = levels_.erase(later)) {
    bytes_ -= BytesOf(later->second);
  }
  if (!level.level && !levels_.empty() && !levels_.rbegin()->second.level) return;
  bytes_ += BytesOf(level);
  levels_.emplace(time, std::move(level));
}

const PlacedLevel& World::LevelAt(Micros time) const {
  const auto after = levels_.upper_bound(time);
  return (after == levels_.begin() ? after : std::prev(after))->second;
}

void World::ForgetBefore(Micros time) {
  for (auto life = lives_.begin(); life != lives_.end() && life->first < time;) {
    Entity& entity = life->second;
    const bool gone = entity.last_present < time;
    while (gone ? !entity.infos.empty() : FirstIsOutdated(entity.infos, time)) {
      bytes_ -= BytesOf(*entity.infos.begin()->second);
      entity.infos.erase(entity.infos.begin());
    }
    bytes_ -= entity.track_bytes();
    if (gone) {
      bytes_ -= kLifeBytes;
      lives_by_id_.erase(std::find_if(lives_by_id_.lower_bound(entity.id), lives_by_id_.end(),
                                      [&](const auto& item) { return item.second == &entity; }));
      life = lives_.erase(life);
    } else {
      entity.track.ForgetBefore(time);
      if (entity.aims) entity.aims->ForgetBefore(time);
      bytes_ += entity.track_bytes();
      ++life;
    }
  }
  while (FirstIsOutdated(levels_, time)) {
    bytes_ -= BytesOf(levels_.begin()->second);
    levels_.erase(levels_.begin());
  }
  while (FirstIsOutdated(origins_, time)) {
    origins_.erase(origins_.begin());
    bytes_ -= kNodeBytes;
  }
}

void World::SaveOrRestore(StateArchive& state, Micros from) {
  state(origins_, next_life_);
  if (!state.restoring()) {
    const auto lasts = [&](const auto& item) { return item.second.last_present >= from; };
    state.Count(std::ranges::count_if(lives_, lasts));
    for (auto& item : lives_) {
      if (lasts(item)) SaveOrRestoreLife(state, item.second, from);
    }
    return;
  }
  lives_.clear();
  lives_by_id_.clear();
  bytes_ = origins_.size() * kNodeBytes;
  for (const auto& [time, placed] : levels_) bytes_ += BytesOf(placed);
  for (size_t count = state.Count(0); count > 0; --count) {
    Entity restored;
    SaveOrRestoreLife(state, restored, from);
    Entity& entity = lives_.emplace(restored.first_present, std::move(restored))->second;
    lives_by_id_.emplace(entity.id, &entity);
    bytes_ += kLifeBytes + entity.track_bytes();
    for (const auto& [time, info] : entity.infos) bytes_ += BytesOf(*info);
  }
}

Entity* World::LifeNumbered(EntityId id, uint32_t life) {
  const auto [first, end] = lives_by_id_.equal_range(id);
  const auto found =
      std::find_if(first, end, [&](const auto& item) { return item.second->life == life; });
  return found != end ? found->second : nullptr;
}

}  // namespace camdirector
