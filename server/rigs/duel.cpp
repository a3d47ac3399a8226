#include "rigs/duel.h"

#include "math/state_archive.h"

namespace camdirector {
namespace {

constexpr double kMostTurnRate = 180;  // degrees/s
constexpr double kShortestLine = 0.1;  // m, level; a shorter one has no heading worth following

}  // namespace

Quat DuelRig::Turn(const Vec3& line, const RigContext& context) {
  const Settings& s = settings();
  double goal = context.fresh ? 0 : yaw_.value;
  if (std::hypot(line.x, line.z) > kShortestLine) {
    const double side = s.screen_x[0] < s.screen_x[1] ? 1 : -1;
    goal += ShortTurn(goal, AnglesOf(line).yaw - side * s.angle);
  }
  if (context.fresh) yaw_ = {goal};
  yaw_.Follow(goal, s.smooth_time, context.elapsed, kMostTurnRate);
  return RotationOf({yaw_.value, s.pitch});
}

Shot DuelRig::Update(const RigContext& context) {
  const Settings& s = settings();
  members_.clear();
  for (const Target& target : context.targets) {
    members_.push_back({target.pose.position + context.framed_offset, target.actor->info().radius});
    if (target.arrived && !context.fresh) Cut();
  }
  const Vec3 half_line = (members_.back().centre - members_.front().centre) / 2.0;
  const Vec3 middle = members_.front().centre + half_line;
  const Quat rotation = Turn(half_line * 2.0, context);
  const Quat rolled = rotation * RotationOf({}, context.lens.roll);

  // Each one's place on screen is a linear equation in the middle's depth and sideways offset.
  const Vec3 half = glm::conjugate(rolled) * half_line;
  const Vec2 slopes = s.screen_x * (context.lens.Slope() * context.lens.aspect);
  const double sum = slopes[0] + slopes[1];
  const double spread = slopes[1] - slopes[0];
  const double depth =
      std::clamp((2 * half.x - sum * half.z) / spread, s.min_distance, s.max_distance);
  const Vec3 off_centre{(sum * depth + spread * half.z) / 2,
                        s.screen_y * context.lens.Slope() * depth, 0};
  pivot_.Follow(middle - rolled * off_centre, context.Damping(s.smooth_time), context.elapsed);
  distance_.Follow(depth, context.Damping(s.smooth_time), context.elapsed);
  const double needed =
      std::min(DistanceToHold(members_, pivot_.value, rolled, context.lens, context.safe_area),
               s.max_distance);
  if (needed > distance_.value) distance_ = {needed};

  return {.pose = {pivot_.value - rotation * kForward * distance_.value, rotation},
          .lens = context.lens,
          .pivot = pivot_.value,
          .subject_point = middle};
}

void DuelRig::SaveOrRestore(StateArchive& state) { state(members_, yaw_, pivot_, distance_); }

}  // namespace camdirector
