#include "rigs/walls.h"

namespace camdirector {
namespace {

constexpr double kShortestArm = 1e-6;  // m
constexpr int kRetreats = 12;
constexpr double kLeastRadius = 0.005;  // m; sweeps are good to a millimetre
constexpr Seconds kBriefly{0.5};        // how long something thin may hide the subject
constexpr Seconds kRecovery{0.1};       // half-life of the way back out to `min_distance`

}  // namespace

WallSettings WallSettings::For(const RigContext& context) const {
  WallSettings scaled = *this;
  if (context.targets.empty() || !context.subject().actor->info().height) return scaled;
  const double scale = *context.subject().actor->info().height / kPersonHeight;
  // A camera needs no more room for filming something large.
  if (scales_radius) scaled.radius = std::max(kLeastRadius, radius * std::min(scale, 1.0));
  if (scales_sight_height) scaled.sight_height *= scale;
  if (scales_min_distance) scaled.min_distance *= scale;
  return scaled;
}

/// Keeps what it remembers fixed in the world, while the axes that it works in move.
void Walls::Carry(const LocalAxes& axes) {
  for (std::optional<Vec3>* point : {&last_position_, &last_root_}) {
    if (*point) *point = axes.ToLocal(last_axes_.ToWorld(**point));
  }
  last_axes_ = axes;
}

/// The point to keep in sight: above the target's feet, under any ceiling, and clear of walls.
Vec3 Walls::SightPoint(const WallSettings& settings, const Obstacles& obstacles,
                       const Vec3& feet) const {
  // The feet themselves may lie in the floor.
  const Vec3 low = feet + kUp * (settings.sight_height / 4);
  Vec3 point = feet + kUp * settings.sight_height;
  const std::optional<double> ceiling = obstacles.Hit(low, point);
  // A body that sinks as it falls or dies has the floor there, and the last point is above that.
  if (ceiling && (!last_root_ || obstacles.Hit(*last_root_, point)))
    point = low + (point - low) * (*ceiling * 0.9);
  return obstacles.PushClear(point, settings.radius * 1.01);
}

bool Walls::Apply(const WallSettings& settings, const RigContext& context, Rig::Mount mount,
                  Shot& shot) {
  const Obstacles& obstacles = context.obstacles;
  const Vec3 wanted = shot.pose.position;
  if (context.axes) Carry(*context.axes);
  bool reached = true;
  if (obstacles.empty() && share_.value == 1 && swing_.straight()) {
    last_root_.reset();
  } else if (settings.keeps_sight && !context.targets.empty()) {
    const bool swings = mount == Rig::Mount::kArm && context.targets.size() == 1;
    reached = KeepSight(settings, context, swings, shot);
  } else if (mount == Rig::Mount::kFree && last_position_) {
    shot.pose.position = obstacles.ForMoving().Slide(*last_position_, wanted, settings.radius);
  } else {
    const Obstacles solid = obstacles.ForMoving();
    shot.pose.position = solid.Allowed(solid.PushClear(wanted, settings.radius));
    reached = !last_position_ || !solid.Hit(*last_position_, shot.pose.position);
  }
  shot.pose.position = obstacles.Allowed(shot.pose.position);
  if (shot.pivot == wanted) shot.pivot = shot.pose.position;
  last_position_ = shot.pose.position;
  return reached;
}

/// Of several targets, it keeps to one while the arm is in, and otherwise takes any in sight.
Vec3 Walls::RootOf(const WallSettings& settings, const RigContext& context, const Vec3& wanted) {
  const auto root_at = [&](const Target& target) {
    return SightPoint(settings, context.obstacles, target.pose.position);
  };
  const auto id_of = [](const Target& target) { return target.actor->id(); };
  const auto kept = std::ranges::find(context.targets, rooted_on_, id_of);
  const Target* chosen = kept != context.targets.end() ? &*kept : &context.subject();
  const auto in_sight = [&](const Target& target) {
    return !context.obstacles.Blocks(target.pose.position + kUp * settings.sight_height, wanted);
  };
  if (context.targets.size() > 1 && share_.value == 1 && !in_sight(*chosen)) {
    const auto other = std::ranges::find_if(context.targets, in_sight);
    if (other != context.targets.end()) chosen = &*other;
  }
  rooted_on_ = id_of(*chosen);
  return root_at(*chosen);
}

/// Takes the arm to keep its direction, and comes in ahead of the walls that it will meet.
void Walls::PlanLength(const RigContext& context, const Arm& arm) {
  constexpr size_t kMostGates = 15;
  const Target& subject = context.subject();
  const Vec3 direction = arm.Direction(swing_.angles());
  std::vector<PathGate> gates;
  for (size_t i = 0; i < std::min(context.outlook->cells, kMostGates); ++i) {
    const Vec3 root =
        arm.root + context.Foresee(subject, context.outlook->TimeOf(i)) - subject.pose.position;
    const double room = arm.Room(context.obstacles, root, direction, arm.radius) / arm.length;
    gates.push_back({.ideal = 1, .pull = 8, .low = 0, .high = room});
  }
  // A wall that starts between two gates must be met by the first.
  for (size_t i = 0; i + 1 < gates.size(); ++i)
    gates[i].high = std::min(gates[i].high, gates[i + 1].high);
  planned_share_.Plan(*context.outlook, gates, 3);
}

/// `room` and the result are shares of the arm's full length.
double Walls::Extend(const WallSettings& settings, const RigContext& context, const Arm& arm,
                     double room) {
  if (planned_share_.planned()) {
    // The plan may be wrong about where the arm will point, so it leaves the last stretch alone.
    room = std::min(
        room, std::max(planned_share_.At(context.world.now()), settings.min_distance / arm.length));
  }
  if (context.fresh || room <= share_.value) {
    share_ = {room};
    held_ = Seconds(0);
    return room;
  }
  held_ += context.elapsed;
  if (held_ > settings.hold) share_.Follow(room, settings.return_time, context.elapsed);
  const double least = std::min(room, settings.min_distance / arm.length);
  if (share_.value < least) share_.value = Ease(share_.value, least, kRecovery, context.elapsed);
  if (room - share_.value < 1e-6) share_.value = room;
  return share_.value;
}

bool Walls::KeepSight(const WallSettings& settings, const RigContext& context, bool swings,
                      Shot& shot) {
  const Obstacles& obstacles = context.obstacles;
  const Vec3 wanted = shot.pose.position;
  const Vec3 root = RootOf(settings, context, wanted);
  Arm arm{root, AnglesOf(wanted - root), std::max(glm::distance(root, wanted), kShortestArm),
          settings.radius};
  // The arm may have come in or swung aside, but it is the rig's own line that must clear again.
  hidden_ = obstacles.Blocks(root, wanted) ? hidden_ + context.elapsed : Seconds(0);
  if (context.fresh && hidden_ > Seconds(0)) {
    // A shot has no past as it starts, so it asks whether the subject is about to come clear.
    const Vec3 run = context.VelocityOf(context.subject()) * kBriefly.count();
    if (obstacles.Blocks(root + run, wanted + run)) hidden_ = kBriefly;
  }
  arm.passes_thin = hidden_ < kBriefly;
  const std::optional<Vec3> last_root = std::exchange(last_root_, root);

  const double needed = swings ? std::min(settings.min_distance, arm.length) : 0;
  swing_.Seek(arm, needed, settings.swing_time, context);
  const auto sweep = [&] {
    return arm.Room(obstacles, root, arm.Direction(swing_.angles()), arm.radius);
  };
  double room = sweep();
  const double kept = context.fresh ? 0 : std::min(needed, arm.length * share_.value);
  if (room < kept && swing_.Dodge(arm, room, kept, context)) room = sweep();

  if (swings && context.outlook) PlanLength(context, arm);
  const Vec3 direction = arm.Direction(swing_.angles());
  const double share = Extend(settings, context, arm, room / arm.length);
  if (share < 1 || !swing_.straight()) shot.pose.position = root + direction * (arm.length * share);
  if (!swing_.straight()) {
    const auto [aim, roll] = AttitudeOf(shot.pose.rotation);
    shot.pose.rotation =
        RotationOf({aim.yaw + swing_.angles().x, aim.pitch + swing_.angles().y}, roll);
  }
  if (!last_position_ || !obstacles.Hit(*last_position_, shot.pose.position)) return true;

  // A corner lies between the two places. Further in, the way round it is clear.
  for (int retreat = kRetreats - 1; retreat >= 0; --retreat) {
    share_ = {share * retreat / kRetreats};
    held_ = Seconds(0);
    shot.pose.position = root + direction * (arm.length * share_.value);
    if (!obstacles.Hit(*last_position_, shot.pose.position)) return true;
  }
  // The subject has turned a corner, so go to where it was. If it went through the wall, cut.
  if (!last_root || obstacles.Hit(*last_root, root)) return false;
  shot.pose.position = *last_root;
  return !obstacles.Hit(*last_position_, *last_root);
}

}  // namespace camdirector
