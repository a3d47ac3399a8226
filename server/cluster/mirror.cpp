#include "cluster/mirror.h"

#include "host/screens.h"
#include "session/decode.h"
#include "session/encode.h"
#include "session/refusal.h"
#include "world/world_view.h"

namespace camdirector {

void Mirror::Restart() {
  world_ = std::make_shared<World>();
  for (auto& [id, figure] : figures_) figure.life = nullptr;
  time_ = Micros::min();
}

void Mirror::Add(const node::Scene& scene) {
  const v1::EntityFrame& frame = scene.entities();
  const Micros time = DecodeTime(frame.time_us());
  const int count = frame.ids_size();
  if (frame.positions_size() != 3 * count || frame.rotations_size() != 4 * count ||
      frame.stretches_size() != count)
    throw Refusal(v1::CODE_MALFORMED, "a scene's arrays differ in length");
  if (time < time_) Restart();
  for (const v1::Spawn& spawn : scene.described()) {
    EntityInfo info = DecodeInfo(spawn, Axes::kUnity, NoLimits());
    Figure& figure = figures_[spawn.id()];
    if (figure.info && *figure.info == info) continue;
    figure.info = std::make_shared<const EntityInfo>(std::move(info));
    if (figure.life != nullptr) world_->Describe(*figure.life, time, figure.info);
  }
  ++scenes_;
  for (int i = 0; i < count; ++i) {
    const auto found = figures_.find(frame.ids(i));
    if (found == figures_.end()) throw Refusal(v1::CODE_MALFORMED, "an entity was never described");
    const double* p = frame.positions().data() + ptrdiff_t{3} * i;
    const float* q = frame.rotations().data() + ptrdiff_t{4} * i;
    Move(found->first, found->second, {{p[0], p[1], p[2]}, Quat(q[3], q[0], q[1], q[2])},
         frame.stretches(i), time);
  }
  for (auto& [id, figure] : figures_) {
    if (figure.scene != scenes_ && figure.life != nullptr)
      figure.life->last_present = std::min(time_, time - Micros(1));
  }
  std::erase_if(figures_, [&](const auto& item) { return item.second.scene != scenes_; });
  time_ = time;
  if (scenes_ % kTicksBetweenForgetting == 0) world_->ForgetBefore(time - kViewMemory);
}

void Mirror::Move(EntityId id, Figure& figure, const Pose& pose, uint32_t stretch, Micros time) {
  if (figure.life == nullptr || LifeIn(stretch) != LifeIn(figure.stretch)) {
    figure.life = &world_->Add(id, time, pose, figure.info);
  } else {
    world_->Move(*figure.life, time, pose, stretch != figure.stretch, time_);
  }
  figure.stretch = stretch;
  figure.scene = scenes_;
}

}  // namespace camdirector
