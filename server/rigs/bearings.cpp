#include "rigs/bearings.h"

#include <glm/common.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include "math/damping.h"

namespace camdirector {
namespace {

// The tail is this long, so that noise and bounces do not turn the heading.
constexpr double kTailInHeights = 0.3;
constexpr Seconds kTailTime{0.05};  // of travel, where that is longer

constexpr double kFastestTurn = 540;  // degrees/s
constexpr double kAboutTurn = 120;  // degrees; a sharper turn goes round the side, not over the top
constexpr Micros kFirstLook = std::chrono::milliseconds(100);
constexpr double kLeastFirstMove = 0.02;  // m

/// The sine of the angle between a subject's up and the line of sight. Under it, up has less and
/// less of a direction on screen.
constexpr double kClearlyAcross = 0.3;

Vec3 Across(const Vec3& v, const Vec3& unit_axis) { return v - unit_axis * glm::dot(v, unit_axis); }

}  // namespace

void Bearings::Update(const BearingSettings& settings, const RigContext& context) {
  const Actor& actor = *context.subject().actor;
  const TrackPoint point = context.world.Locate(actor);
  const Vec3 origin = point.pose.position + actor.info().FeetToOrigin();
  faces_travel_ = settings.heading_from_travel || point.guessed_rotation;
  if (context.fresh) {
    Start(settings, context, point.pose.rotation);
    tail_ = origin;
    eased_up_ = facing_ * kUp;
    axes_ = {facing_, origin, actor.info().FeetToOrigin()};
    return;
  }
  if (context.subject().arrived || actor.life() != life_) {
    // Another member of a group leads now, and the jump to it is no travel.
    axes_ = {axes_.rotation, origin, axes_.ToLocal(origin)};
    tail_ = origin;
  }
  life_ = actor.life();
  if (faces_travel_) {
    FollowTravel(settings, context, origin);
  } else {
    facing_ = point.pose.rotation;
    tail_ = origin;
  }
  if (settings.up_from_subject) FollowUp(settings, context.elapsed, origin);
}

void Bearings::Start(const BearingSettings& settings, const RigContext& context,
                     const Quat& rotation) {
  life_ = context.subject().actor->life();
  facing_ = settings.up_from_subject ? rotation : RotationOf({.yaw = AttitudeOf(rotation).aim.yaw});
  if (!faces_travel_) return;
  Vec3 way = context.Foresee(context.subject(), context.world.now() + kFirstLook) -
             context.subject().pose.position;
  if (!settings.up_from_subject) way.y = 0;
  if (glm::length(way) < kLeastFirstMove) return;
  // One that does not move the way it faces may be tumbling, so its own up says nothing.
  if (AngleBetween(way, facing_ * kForward) > 45) facing_ = RotationOf(AnglesOf(way));
  Face(way, 180);
}

void Bearings::FollowTravel(const BearingSettings& settings, const RigContext& context,
                            const Vec3& origin) {
  const Vec3 free_axes(1, settings.up_from_subject ? 1 : 0, 1);
  const double length =
      std::max(kTailInHeights * context.subject().actor->info().height.value_or(kPersonHeight),
               kTailTime.count() * glm::length(context.VelocityOf(context.subject()) * free_axes));
  const Vec3 way = (origin - tail_) * free_axes;
  if (glm::length(way) < length * (1 - 1e-6)) return;
  tail_ = origin - glm::normalize(way) * length;
  Face(way, kFastestTurn * context.elapsed.count());
}

void Bearings::Face(const Vec3& way, double degrees) {
  const Vec3 forward = facing_ * kForward;
  const Vec3 up = facing_ * kUp;
  const Vec3 goal = AngleBetween(forward, way) > kAboutTurn ? Across(way, up) : way;
  const double angle = AngleBetween(forward, goal);
  facing_ = glm::normalize(TurnBetween(forward, goal, up, angle > degrees ? degrees / angle : 1) *
                           facing_);
}

void Bearings::FollowUp(const BearingSettings& settings, Seconds elapsed, const Vec3& origin) {
  const Vec3 goal = facing_ * kUp;
  const Vec3 forward = facing_ * kForward;
  const Vec3 up = axes_.rotation * kUp;
  const Quat unlagged = TurnBetween(up, goal, forward) * axes_.rotation;
  axes_.local_point +=
      glm::conjugate(unlagged) * (origin - std::exchange(axes_.world_point, origin));

  // Easing twice starts and ends a turn gently.
  const double share = EaseShare(settings.up_half_life / 2, elapsed);
  eased_up_ = glm::normalize(TurnBetween(eased_up_, goal, forward, share) * eased_up_);
  axes_.rotation = glm::normalize(TurnBetween(up, eased_up_, forward, share) * axes_.rotation);
}

void Bearings::RollUpright(Shot& shot, double safe_area, bool fresh) {
  const Vec3 way = shot.pivot - shot.pose.position;
  const Vec3 sight = glm::length(way) > 1e-6 ? glm::normalize(way) : shot.pose.rotation * kForward;
  const Vec3 has = Across(shot.pose.rotation * RotationOf({}, -shot.lens.roll) * kUp, sight);
  const Vec3 wants = Across(axes_.rotation * kUp, sight);
  const auto roll_between = [&](const Vec3& from, const Vec3& to, double share) {
    const double angle = std::atan2(glm::dot(glm::cross(from, to), sight), glm::dot(from, to));
    return glm::angleAxis(angle * share, sight);
  };
  const Vec3 had = fresh ? has : Across(picture_up_, sight);
  const double clearness = std::min(1.0, glm::length(wants) / kClearlyAcross);
  const Vec3 up = roll_between(had, wants, fresh ? 1 : std::pow(clearness, 4)) * had;
  picture_up_ = glm::normalize(glm::length(up) > 1e-9 ? up : has);
  shot.pose.rotation = roll_between(has, picture_up_, 1) * shot.pose.rotation;
  shot.own_axes = axes_.rotation;
  shot.turn_range.reset();

  // The frame is not round, so the roll may have taken its edge past the subject.
  const Vec3 seen = SeenFrom(shot.pose, shot.subject_point.value_or(shot.pivot));
  const Vec2 place = ScreenOf(shot.lens, seen);
  const Vec2 safe = glm::clamp(place, -safe_area, safe_area);
  if (safe != place && seen.z > 0)
    shot.pose.rotation *= TurnBetween(RayThrough(shot.lens, safe, glm::length(seen)), seen, kUp);
}

}  // namespace camdirector
