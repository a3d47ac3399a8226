#include "rigs/framing.h"

#include <glm/common.hpp>

#include "math/damping.h"

namespace camdirector {
namespace {

/// m each way. Depth has no edge on screen, and takes the zone's larger side.
Vec3 HalfExtent(const Vec2& zone, const Lens& lens, double depth) {
  const Vec2 half = zone * Vec2(lens.aspect, 1) * lens.HalfHeightAt(depth);
  return {half, std::max(half.x, half.y)};
}

}  // namespace

Vec3 Framing::Slack(const FramingSettings& settings, const RigContext& context, const Shot& last) {
  const Vec3 position = context.subject().pose.position;
  if (settings.lead.count() > 0) {
    velocity_ = Ease(velocity_, context.VelocityOf(context.subject()) * Vec3(1, 0, 1),
                     context.Damping(settings.lead_half_life), context.elapsed);
  }
  const Vec3 goal = position + velocity_ * settings.lead.count();
  if (context.fresh) seen_at_ = goal;

  const Vec3 sight = seen_at_ + context.framed_offset - last.pose.position;
  const Quat axes = RotationOf(AnglesOf(sight));
  const Vec3 gap = glm::conjugate(axes) * (goal - seen_at_);
  const double depth = std::max(0.0, glm::length(sight) + gap.z);
  const Vec3 dead = HalfExtent(settings.dead_zone, last.lens, depth);
  const Vec3 soft = glm::max(dead, HalfExtent(settings.soft_zone, last.lens, depth));
  const Vec3 eased = Ease(gap, glm::clamp(gap, -dead, dead), settings.half_life, context.elapsed);
  const Vec3 left = glm::clamp(eased, -soft, soft);
  if (left != gap) seen_at_ = goal - axes * left;
  return seen_at_ - position;
}

void Framing::Compose(const std::optional<Vec2>& screen, const RigContext& context, Shot& shot) {
  const Vec3 point = context.subject().pose.position + context.framed_offset;
  Shot composed = shot;
  std::optional<YawPitch> aim;
  if (screen) {
    aim = AimToPlace(shot, point + context.slack, *screen);
    composed.pose.rotation = RotationOf(*aim, shot.lens.roll);
  }
  const Vec3 seen = SeenFrom(composed.pose, point);
  const Vec2 place = ScreenOf(shot.lens, seen);
  const Vec2 safe = glm::clamp(place, -context.safe_area, context.safe_area);
  if (safe != place || seen.z < 0) aim = AimToPlace(composed, point, safe);

  // The way back to the rig's own aim must not flip either.
  if (std::exchange(overruled_, aim.has_value()) && !aim) {
    aim = AttitudeOf(shot.pose.rotation).aim;
    overruled_ = Aim(aim_).Towards(*aim, context.elapsed) != *aim;
  }
  if (aim) {
    shot.pose.rotation = RotationOf(aim_.Towards(*aim, context.elapsed), shot.lens.roll);
  } else {
    aim_.Rest(AttitudeOf(shot.pose.rotation).aim);
  }
}

}  // namespace camdirector
