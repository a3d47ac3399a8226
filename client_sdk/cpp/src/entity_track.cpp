#include "entity_track.h"

#include <algorithm>

#include "geometry.h"

namespace camdirector::client {
namespace {

constexpr size_t kMostEntityFrames = 128;

EntityId IdOf(const std::pair<Entity, uint32_t>& item) { return item.first.id; }

}  // namespace

void EntityTrack::Add(const v1::EntityChanges& changes) {
  if (changes.reset()) infos_.clear();
  for (const EntityId id : changes.removed()) infos_.erase(id);
  for (const v1::Spawn& spawn : changes.described()) {
    infos_[spawn.id()] = std::make_shared<const EntityInfo>(FromMessage(spawn));
  }
}

void EntityTrack::Add(const v1::EntityFrame& frame, uint64_t lag) {
  const int count = std::min({frame.ids_size(), frame.positions_size() / 3,
                              frame.rotations_size() / 4, frame.stretches_size()});
  Kept kept{.epoch = frame.epoch(), .tick = static_cast<double>(frame.tick())};
  const Vec3 origin = FromMessage(frame.origin().offset());
  for (int i = 0; i < count; ++i) {
    const auto info = infos_.find(frame.ids(i));
    if (info == infos_.end()) continue;
    const double* p = frame.positions().data() + std::ptrdiff_t{3} * i;
    const float* q = frame.rotations().data() + std::ptrdiff_t{4} * i;
    kept.entities.emplace_back(Entity{frame.ids(i), info->second, Vec3{p[0], p[1], p[2]} - origin,
                                      Quat{q[0], q[1], q[2], q[3]}},
                               frame.stretches(i));
  }
  std::ranges::sort(kept.entities, {}, IdOf);
  const bool other_session =
      !frames_.empty() && (frames_.back().epoch > kept.epoch || frames_.back().tick >= kept.tick);
  if (other_session) frames_.clear();
  while (frames_.size() >= kMostEntityFrames + lag) frames_.pop_front();
  frames_.push_back(std::move(kept));
}

void EntityTrack::DropLastUnlessAt(std::optional<uint64_t> pose_tick) {
  if (!frames_.empty() && static_cast<uint64_t>(frames_.back().tick) != pose_tick)
    frames_.pop_back();
}

std::vector<Entity> EntityTrack::At(const Frame& sample) const {
  const auto frames = std::ranges::equal_range(frames_, sample.epoch, {}, &Kept::epoch);
  if (frames.empty()) return {};
  const auto next = std::ranges::upper_bound(frames, sample.exact_tick, {}, &Kept::tick);
  const Kept& from = next == frames.begin() ? *next : *(next - 1);
  const Kept& to = next == frames.end() ? from : *next;
  const double share = &from == &to ? 0 : (sample.exact_tick - from.tick) / (to.tick - from.tick);

  std::vector<Entity> entities;
  entities.reserve(from.entities.size());
  for (auto [entity, stretch] : from.entities) {
    const auto later = std::ranges::lower_bound(to.entities, entity.id, {}, IdOf);
    if (later != to.entities.end() && IdOf(*later) == entity.id && later->second == stretch) {
      entity.position = Lerp(entity.position, later->first.position, share);
      entity.rotation = Slerp(entity.rotation, later->first.rotation, share);
    }
    entity.position = entity.position + sample.origin;
    entities.push_back(std::move(entity));
  }
  return entities;
}

}  // namespace camdirector::client
