#include "rigs/escort.h"

#include <utility>

#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr Seconds kSteerInterval{0.049};
constexpr std::array kLookAheads{Seconds(0.07), Seconds(0.28)};
constexpr Seconds kLately{0.2};
constexpr Seconds kPaceSpan{0.06};  // over which a subject's velocity is measured
constexpr Seconds kLostAfter{0.4};  // behind a wall
constexpr Seconds kBraking{0.25};

// In heights of the subject.
constexpr double kChest = 0.7;   // above its feet
constexpr double kRadius = 0.1;  // of the camera
constexpr double kDistance = 2.6;
constexpr double kRise = 0.55;             // above the chest
constexpr double kMostAcceleration = 110;  // a second squared

constexpr double kFallShare =
    0.25;  // of a vertical speed that a guess keeps, since jumps are brief

// Weights of what an acceleration may lead to.
constexpr double kEffortCost = 0.5;
constexpr double kCrashCost = 6;
constexpr double kCrampCost = 3;  // for being near a wall
constexpr double kHiddenCost = 7;
constexpr double kFarAndHiddenCost = 0.5;  // for each height of distance
constexpr double kDistanceCost = 1.4;
constexpr double kRiseCost = 0.2;
constexpr double kTurnCost = 2;

Vec3 Flat(const Vec3& way) { return way * Vec3(1, 0, 1); }

Vec3 DirectionOf(const Vec3& way) { return way == Vec3(0) ? kForward : glm::normalize(way); }

Vec3 AtMost(const Vec3& v, double length) {
  return glm::length(v) > length ? glm::normalize(v) * length : v;
}

double Square(double x) { return x * x; }

}  // namespace

Vec3 Escort::UsualOffset(const Vec3& facing, double height) {
  return (kUp * (kChest + kRise) - DirectionOf(Flat(facing)) * kDistance) * height;
}

Escort::Course Escort::CourseOf(const Actor& subject, double height, const WorldView& world,
                                const Obstacles& walls) {
  const auto chest = [&](Seconds after) {
    return world.Foresee(subject, world.now() + ToMicros(after)) + kUp * (height * kChest);
  };
  const auto velocity = [&](Seconds after) {
    return (chest(after) - chest(after - kPaceSpan)) / kPaceSpan.count();
  };
  const Seconds known = world.horizon() - world.now();
  Course course{.now = chest(Seconds(0)),
                .lately = chest(-kLately),
                .velocity = velocity(std::min(known, kPaceSpan / 2)),
                .height = height};
  for (size_t i = 0; i < kLookAheads.size(); ++i) {
    course.soon[i] = chest(std::min(known, kLookAheads[i]));
    if (kLookAheads[i] <= known) continue;
    // A guess slides along a wall.
    const Vec3 run = velocity(known) * Vec3(1, kFallShare, 1) * (kLookAheads[i] - known).count();
    course.soon[i] = walls.Slide(course.soon[i], course.soon[i] + run, height / 4);
  }
  return course;
}

void Escort::Start(const Course& course, const Vec3& behind, const Obstacles& walls) {
  velocity_ = Flat(course.velocity);
  Vec3 best = course.now;
  double least = INFINITY;
  for (const double round : {0, 25, -25, 50, -50, 90, -90, 135, -135, 180}) {
    for (const double pitch : {-15, -35}) {
      const Vec3 way = RotationOf({AnglesOf(behind).yaw + round, pitch}) * kForward;
      const double room =
          walls.Sweep(course.now, way, kDistance * course.height, 2 * kRadius * course.height);
      position_ = walls.Allowed(course.now + way * room);
      const double cost = CostOf(Vec3(0), course, walls) + std::abs(round) / 90;
      if (cost < least) std::tie(best, least) = std::pair(position_, cost);
    }
  }
  position_ = best;
  hidden_ = Seconds(0);
}

double Escort::CostOf(const Vec3& acceleration, const Course& course,
                      const Obstacles& walls) const {
  const double height = course.height;
  double cost = kEffortCost * Square(glm::length(acceleration) / (kMostAcceleration * height));
  Vec3 from = position_;
  Vec3 sight = DirectionOf(course.now - position_);
  for (size_t i = 0; i < kLookAheads.size(); ++i) {
    const double seconds = kLookAheads[i].count();
    Vec3 eye = position_ + (velocity_ + acceleration * (seconds / 2)) * seconds;
    if (const std::optional<double> hit = walls.Hit(from, eye)) {
      cost += kCrashCost * (2 - *hit) / static_cast<double>(i + 1);
      eye = from + (eye - from) * (*hit * 0.9);
    }
    cost += kCrampCost * Square(1 - walls.Clearance(eye, height / 3) / (height / 3));
    const Vec3 way = course.soon[i] - eye;
    if (walls.Blocks(eye, course.soon[i]))
      cost += kHiddenCost + kFarAndHiddenCost * glm::distance(eye, course.now) / height;
    const double distance = glm::length(Flat(way)) / height;
    cost += kDistanceCost * Square(std::log(std::max(distance, 0.01) / kDistance));
    cost += kRiseCost * Square(-way.y / height - kRise);
    cost +=
        kTurnCost * Square(glm::distance(DirectionOf(way), std::exchange(sight, DirectionOf(way))));
    from = eye;
  }
  return cost;
}

void Escort::Steer(const Course& course, const Obstacles& walls) {
  const double height = course.height;
  const double most = kMostAcceleration * height;
  const double seconds = kLookAheads.back().count();
  const auto towards = [&](const Vec3& goal) {
    return AtMost((goal - position_ - velocity_ * seconds) * (2 / Square(seconds)), most);
  };
  const Vec3 ahead = DirectionOf(Flat(course.soon.back() - position_));
  const Vec3 lift = kUp * (kRise * height);
  double least = INFINITY;
  const auto consider = [&](const Vec3& acceleration) {
    const double cost = CostOf(acceleration, course, walls);
    if (cost < least) std::tie(acceleration_, least) = std::pair(acceleration, cost);
  };
  for (const Vec3& first :
       {Vec3(acceleration_), Vec3(0), towards(course.now), towards(course.lately + lift / 2.0),
        towards(course.soon.back() - ahead * (kDistance * height) + lift)})
    consider(first);
  for (const double share : {0.4, 0.15}) {
    for (const Vec3& axis : {glm::cross(kUp, ahead), ahead, kUp}) {
      const Vec3 middle = acceleration_;
      consider(AtMost(middle + axis * (most * share), most));
      consider(AtMost(middle - axis * (most * share), most));
    }
  }
  subjects_velocity_ = course.velocity;
  since_steered_ = Seconds(0);
}

bool Escort::Update(const Actor* subject, double height, bool starts, bool may_cut,
                    const WorldView& world, Seconds elapsed) {
  const Obstacles walls(world,
                        [&](EntityId id) { return subject != nullptr && id == subject->id(); });
  since_steered_ += elapsed;
  if (subject == nullptr) {
    acceleration_ = -velocity_ / std::max(kBraking, elapsed).count();
  } else {
    const Vec3 chest = world.LocatePosition(*subject).pose.position + kUp * (height * kChest);
    hidden_ = walls.Blocks(position_, chest) ? hidden_ + elapsed : Seconds(0);
    starts = starts || (may_cut && hidden_ > kLostAfter);
    if (starts || since_steered_ >= kSteerInterval) {
      const Course course = CourseOf(*subject, height, world, walls);
      if (starts) Start(course, world.ViewAt(*subject, world.now()) * -kForward, walls);
      Steer(course, walls);
    }
    if (starts) return true;
  }
  const Vec3 from = position_;
  const Vec3 move = (velocity_ + acceleration_ * elapsed.count()) * elapsed.count();
  position_ = walls.ForMoving().Slide(from, from + move, kRadius * height);
  velocity_ = AtMost(position_ - from, glm::length(move)) / elapsed.count();
  return starts;
}

}  // namespace camdirector
