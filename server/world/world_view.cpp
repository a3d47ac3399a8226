#include "world/world_view.h"

#include <cmath>
#include <utility>

namespace camdirector {

void WorldView::MoveTo(const World& world, Micros now, Micros horizon, Micros known) {
  world_ = &world;
  now_ = now;
  horizon_ = horizon;
  known_ = std::max(known, horizon);
  if (present_.use_count() != 1) present_ = std::make_shared<Present>();
  auto& [actors, boxes] = *present_;
  actors.clear();
  boxes.clear();
  for (const auto& [born, entity] : world.lives()) {
    if (born > now) break;
    if (now > entity.last_present) continue;
    entity.track.Prefetch();
    if (actors.emplace_back(entity, now).info().box) boxes.push_back(actors.size() - 1);
  }
}

const Actor* WorldView::Find(EntityId id) const {
  const auto found = std::ranges::find(present_->actors, id, &Actor::id);
  return found != present_->actors.end() ? &*found : nullptr;
}

TrackPoint WorldView::Locate(const Actor& actor) const {
  if (std::exchange(actor.known_, Actor::Known::kPose) != Actor::Known::kPose) {
    actor.point_ = actor.entity_->track.At(now_, known_);
    actor.point_.pose.position -= actor.info().FeetToOrigin();
  }
  return actor.point_;
}

WorldView WorldView::Limited(Micros foresight) const {
  WorldView view = *this;
  view.horizon_ = std::min(horizon_, now_ + foresight);
  return view;
}

Sighting WorldView::Along(const Entity& entity, const EntityInfo& info, uint32_t stretch,
                          Micros time) const {
  constexpr std::chrono::milliseconds kSpan{250};
  constexpr Seconds kPersistence{1};  // a guess lets a velocity die down in about this time
  const Micros seen = std::clamp(time, now_ - kViewMemory + kSpan, horizon_);
  Pose pose = entity.track.Within(stretch, seen, known_);
  const Vec3 velocity =
      (pose.position - entity.track.Within(stretch, seen - kSpan, known_).position) /
      Seconds(kSpan).count();
  pose.position -= info.FeetToOrigin();
  if (time > horizon_)
    pose.position +=
        velocity * (kPersistence.count() * -std::expm1((horizon_ - time) / kPersistence));
  return {pose, velocity, (uint64_t{entity.life} << 32U) + stretch, info.height};
}

Vec3 WorldView::VelocityOf(const Actor& actor) const {
  return Along(*actor.entity_, actor.info(), LocatePosition(actor).stretch, now_).velocity;
}

Vec3 WorldView::Foresee(const Actor& actor, Micros time) const {
  const uint32_t stretch = LocatePosition(actor).stretch;
  if (time >= now_ && time <= horizon_) {
    // No guess is needed, and so neither is a velocity.
    TrackPoint point;
    actor.entity_->track.PositionAt(time, known_, point);
    if (point.stretch == stretch) return point.pose.position - actor.info().FeetToOrigin();
  }
  return Along(*actor.entity_, actor.info(), stretch, time).pose.position;
}

std::optional<Sighting> WorldView::Foresee(EntityId id, Micros time) const {
  const Micros seen = std::clamp(time, now_ - kViewMemory, horizon_);
  const Entity* entity = world_->LifeAt(id, seen);
  if (entity == nullptr) return std::nullopt;
  return Along(*entity, *entity->InfoAt(seen), entity->track.At(seen, known_).stretch, time);
}

std::optional<Micros> WorldView::NextBreak(const Actor& actor) const {
  const Micros time = std::min(actor.entity_->last_present,
                               actor.entity_->track.EndOf(LocatePosition(actor).stretch, known_));
  return time < horizon_ ? std::optional(time) : std::nullopt;
}

Quat WorldView::ViewAt(const Actor& actor, Micros time) const {
  time = std::clamp(time, now_ - kViewMemory, horizon_);
  const Entity& entity = *actor.entity_;
  if (!entity.AimAt(now_)) return PoseAt(actor, time).rotation;
  return entity.aims->Within(entity.aims->AsSent(now_).stretch, time).rotation;
}

Pose WorldView::PoseAt(const Actor& actor, Micros time) const {
  if (time == now_) return Locate(actor).pose;
  Pose pose = actor.entity_->track.Within(LocatePosition(actor).stretch,
                                          std::clamp(time, now_ - kViewMemory, horizon_), known_);
  pose.position -= actor.info().FeetToOrigin();
  return pose;
}

}  // namespace camdirector
