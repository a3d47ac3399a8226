#include "cluster/relayed_world.h"

#include "host/ticks/tick_sink.h"
#include "session/decode.h"
#include "session/encode.h"
#include "session/refusal.h"
#include "world/world_view.h"

namespace camdirector {

void RelayedWorld::Restart() {
  world_ = std::make_shared<World>();
  for (auto& [id, entity] : entities_) entity.life = nullptr;
  time_ = Micros::min();
}

void RelayedWorld::Add(const node::Scene& scene) {
  const v1::EntityFrame& frame = scene.entities();
  const Micros time = DecodeTime(frame.time_us());
  const int count = frame.ids_size();
  if (frame.positions_size() != 3 * count || frame.rotations_size() != 4 * count ||
      frame.stretches_size() != count || frame.aims_size() != 4 * frame.aimed_size())
    throw Refusal(v1::CODE_MALFORMED, "a scene's arrays differ in length");
  if (time < time_) Restart();
  for (const v1::Spawn& spawn : scene.described()) {
    EntityInfo info = DecodeInfo(spawn, Axes::kUnity, NoLimits());
    RelayedEntity& entity = entities_[spawn.id()];
    if (entity.info && *entity.info == info) continue;
    entity.info = std::make_shared<const EntityInfo>(std::move(info));
    if (entity.life != nullptr) world_->Describe(*entity.life, time, entity.info);
  }
  ++scenes_;
  for (int i = 0, aimed = 0; i < count; ++i) {
    const auto found = entities_.find(frame.ids(i));
    if (found == entities_.end())
      throw Refusal(v1::CODE_MALFORMED, "an entity was never described");
    const double* p = frame.positions().data() + ptrdiff_t{3} * i;
    const float* q = frame.rotations().data() + ptrdiff_t{4} * i;
    std::optional<Quat> aim;
    if (aimed < frame.aimed_size() && frame.aimed(aimed) == frame.ids(i)) {
      const float* view = frame.aims().data() + ptrdiff_t{4} * aimed++;
      aim = Quat(view[3], view[0], view[1], view[2]);
    }
    Move(found->first, found->second, {{p[0], p[1], p[2]}, Quat(q[3], q[0], q[1], q[2])}, aim,
         i < scene.lives_size() ? scene.lives(i) : LifeIn(frame.stretches(i)), frame.stretches(i),
         time);
  }
  for (auto& [id, entity] : entities_) {
    if (entity.scene != scenes_ && entity.life != nullptr)
      entity.life->last_present = std::min(time_, time - Micros(1));
  }
  std::erase_if(entities_, [&](const auto& item) { return item.second.scene != scenes_; });
  time_ = time;
  if (scenes_ % kTicksBetweenForgetting == 0) world_->ForgetBefore(time - kViewMemory);
}

void RelayedWorld::Move(EntityId id, RelayedEntity& entity, const Pose& pose,
                        const std::optional<Quat>& aim, uint32_t life, uint32_t stretch,
                        Micros time) {
  if (entity.life == nullptr || life != entity.life->life) {
    entity.life = &world_->Add(id, time, pose, entity.info);
    // With the owner's numbers, private cameras go on with no cut if this node becomes the owner.
    entity.life->life = life;
    entity.life->track.CountFrom(stretch - (life << kTeleportBits));
  } else {
    world_->Move(*entity.life, time, pose, stretch != entity.stretch, time_);
  }
  world_->Aim(*entity.life, aim, stretch != entity.stretch, time_);
  entity.stretch = stretch;
  entity.scene = scenes_;
}

}  // namespace camdirector
