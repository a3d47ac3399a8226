#include "rigs/foresight.h"

#include <algorithm>
#include <vector>

#include "rigs/screen.h"

namespace camdirector {
namespace {

constexpr Seconds kShortestWindow{1};  // what foresight leaves of it is guessed
constexpr Seconds kLongestWindow{6};   // further ahead changes nothing now

constexpr double kLeastStep = 0.05;  // m; a shorter one has no direction worth following

/// Of the safe area. The rest is for what the subject does between gates.
constexpr double kSafeShare = 0.9;

// Weak, so that a subject at rest is brought to its place over some seconds.
constexpr double kAimPull = 0.02;
constexpr double kAimDrag = 0.1;
constexpr double kPointPull = 0.5;

/// Lays the subject's coming path flat, as it will lie in axes that turn with its up.
void Unroll(const RigContext& context, std::span<Vec3> points) {
  const Target& subject = context.subject();

  Quat turned = TurnBetween(kUp, subject.pose.rotation * kUp, kForward);
  Vec3 heading = subject.pose.rotation * kForward;
  Vec3 before = subject.pose.position;
  Vec3 flat = subject.pose.position;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3 step = points[i] - std::exchange(before, points[i]);
    const Vec3 up = turned * kUp;
    Quat halfway = turned;
    if (!context.faces_travel) {
      const Vec3 goal = context.PoseAt(subject, context.outlook->TimeOf(i)).rotation * kUp;
      halfway = TurnBetween(up, goal, heading, 0.5) * turned;
      turned = TurnBetween(up, goal, heading) * turned;
    } else if (glm::length(step) > kLeastStep) {
      // Only the part of a turn that pitches changes up.
      const Vec3 goal = TurnBetween(std::exchange(heading, step), step, up) * up;
      halfway = turned = TurnBetween(up, goal, kForward) * turned;
    }
    points[i] = flat += glm::conjugate(halfway) * step;
  }
}

}  // namespace

std::optional<Outlook> PlanningBeat::Next(const RigContext& context, bool one_subject) {
  const Micros now = context.world.now();
  const Seconds cell = Outlook::CellFor(context.elapsed);
  if (!context.fresh && last_ && now - *last_ < cell - context.elapsed / 2) return std::nullopt;
  last_ = now;
  Seconds window =
      std::clamp<Seconds>(context.world.horizon() - now, kShortestWindow, kLongestWindow);
  if (const auto ends =
          one_subject ? context.world.NextBreak(*context.subject().actor) : std::nullopt) {
    window = std::min<Seconds>(window, *ends - now);
  }
  return Outlook{now, cell, static_cast<size_t>(std::max(2.0, std::round(window / cell)))};
}

void PlannedAim::Apply(const RigContext& context, const Vec2& place, const Zoom& zoom, Shot& shot) {
  if (context.outlook) Plan(context, place, zoom, shot);
  const Micros now = context.world.now();
  shot.pose.rotation =
      RotationOf({yaw_.At(now), std::clamp(pitch_.At(now), -90.0, 90.0)}, shot.lens.roll);
}

void PlannedAim::Plan(const RigContext& context, const Vec2& place, const Zoom& zoom, Shot shot) {
  const Outlook& outlook = *context.outlook;
  const Lens lens = shot.lens;
  std::vector<PathGate> yaws;
  std::vector<PathGate> pitches;
  double heading = yaw_.planned() ? yaw_.At(outlook.now) : 0;
  for (size_t i = 0; i < outlook.cells; ++i) {
    const Vec3 point =
        context.Foresee(context.subject(), outlook.TimeOf(i)) + context.framed_offset;
    shot.lens = lens;
    shot.lens.Widen(zoom.GrowthAtGate(i));
    const YawPitch ideal = AimToPlace(shot, point, place);
    heading += ShortTurn(heading, ideal.yaw);
    PathGate& yaw = yaws.emplace_back(PathGate{heading, kAimPull});
    PathGate& pitch = pitches.emplace_back(PathGate{ideal.pitch, kAimPull});
    for (const Vec2& corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
      const YawPitch aim = AimToPlace(shot, point, corner * (context.safe_area * kSafeShare));
      const double turned = heading + ShortTurn(heading, aim.yaw);
      if (corner.x > 0) yaw.low = std::max(yaw.low, turned);
      if (corner.x < 0) yaw.high = std::min(yaw.high, turned);
      if (corner.y < 0) pitch.low = std::max(pitch.low, aim.pitch);
      if (corner.y > 0) pitch.high = std::min(pitch.high, aim.pitch);
    }
  }
  yaw_.Plan(outlook, yaws, kAimDrag);
  pitch_.Plan(outlook, pitches, kAimDrag);
}

void CalmPoint::Plan(const Outlook& outlook, std::span<const Vec3> points, double reach) {
  std::vector<PathGate> gates(points.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(points, gates.begin(), [&](const Vec3& point) {
      return PathGate{point[axis], kPointPull, point[axis] - reach, point[axis] + reach};
    });
    axes_[axis].Plan(outlook, gates);
  }
}

Vec3 PlannedSubject::Slack(const RigContext& context, const Vec2& place, const Shot& shot) {
  if (context.outlook) {
    std::vector<Vec3> points;
    for (size_t i = 0; i < context.outlook->cells; ++i)
      points.push_back(context.Foresee(context.subject(), context.outlook->TimeOf(i)));
    if (context.axes) Unroll(context, points);
    // The cube that fits in the safe area however the camera is turned, depth included.
    const double area =
        std::max(0.0, context.safe_area - std::max(std::abs(place.x), std::abs(place.y))) *
        std::min(1.0, shot.lens.aspect);
    const double half_height =
        shot.lens.HalfHeightAt(glm::distance(shot.pose.position, shot.pivot));
    point_.Plan(*context.outlook, points,
                half_height * area / std::hypot(1, shot.lens.Slope() * area) / std::sqrt(3));
  }
  return point_.At(context.world.now()) - context.subject().pose.position;
}

}  // namespace camdirector
