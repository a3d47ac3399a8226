#include "rigs/swing.h"

#include <array>
#include <tuple>

namespace camdirector {
namespace {

constexpr double kSteepest = 60;          // degrees above the subject
constexpr double kMostRate = 300;         // degrees/s
constexpr Seconds kChoiceInterval{0.08};  // choosing is most of what walls cost
constexpr double kLookAhead = 0.2;        // s
constexpr double kClearance = 1.5;  // times the radius, so that it is not always grazing a wall
constexpr std::array kRounds{0.0,  10.0,  -10.0, 20.0,  -20.0, 35.0,   -35.0, 50.0,  -50.0,
                             70.0, -70.0, 90.0,  -90.0, 115.0, -115.0, 145.0, -145.0};
constexpr std::array kUps{0.0, 20.0, 40.0};

// What a swing costs, in degrees of it.
constexpr double kCostOfChange = 0.6;  // for each degree from the present swing
constexpr double kCostOfNoSpace = 500;

/// How much of the `needed` length the arm has from that root, with that swing.
double RoomFor(const Arm& arm, const Vec3& root, const Vec2& swing, double needed,
               const Obstacles& obstacles) {
  const double ball = arm.radius * kClearance;
  const double room = obstacles.Sweep(root, arm.Direction(swing), needed, ball);
  if (room >= needed || swing != Vec2(0)) return room;
  // It does not swing aside for something thin.
  return std::min(needed, arm.Room(obstacles, root, arm.Direction(swing), ball));
}

}  // namespace

void Swing::Seek(const Arm& arm, double needed, Seconds smooth_time, const RigContext& context) {
  since_choice_ += context.elapsed;
  if (context.fresh || since_choice_ >= kChoiceInterval) {
    goal_ = needed > 0 ? Best(arm, needed, context) : Vec2(0);
    since_choice_ = Seconds(0);
  }
  if (context.fresh) angles_ = {goal_};
  angles_.Follow(goal_, smooth_time, context.elapsed, kMostRate);
  if (goal_ == Vec2(0) && glm::length(angles_.value) < 1e-6) angles_ = {};
}

Vec2 Swing::Best(const Arm& arm, double needed, const RigContext& context) const {
  const Obstacles& obstacles = context.obstacles;
  const Vec3 run = context.VelocityOf(context.subject()) * kLookAhead;
  const Vec3 soon = obstacles.Slide(arm.root, arm.root + run, arm.radius * 1.01);
  const auto shortage = [&](const Vec3& root, const Vec2& swing) {
    return kCostOfNoSpace * (1 - RoomFor(arm, root, swing, needed, obstacles) / needed);
  };
  const Vec2& present = angles_.value;
  // Gives up once it is known to be no less than `least`.
  const auto cost_of = [&](const Vec2& swing, double least) {
    const bool moves = !context.fresh && swing != present;
    double cost = glm::length(swing) + (moves ? kCostOfChange * glm::distance(swing, present) : 0);
    if (cost >= least) return least;
    // A ray is far cheaper than a sweep, and never finds less room.
    const double ray =
        obstacles.Hit(arm.root, arm.root + arm.Direction(swing) * needed).value_or(1);
    if (swing != Vec2(0) && cost + kCostOfNoSpace * (1 - ray) >= least) return least;
    cost += shortage(arm.root, swing);
    if (cost < least && run != Vec3(0)) cost += shortage(soon, swing) / 2;
    if (cost < least && moves) cost += shortage(arm.root, (swing + present) / 2.0) / 2;
    return cost;
  };
  Vec2 best{0};
  double least = INFINITY;
  for (const double up : kUps) {
    if (up > 0 && up - arm.angles.pitch > kSteepest) break;
    for (const double round : kRounds) {
      const Vec2 swing{round, up};
      const double cost = cost_of(swing, least);
      // Two sides that differ only by rounding go to the first.
      if (cost < least - 0.1) std::tie(best, least) = std::pair(swing, cost);
    }
  }
  return best;
}

bool Swing::Dodge(const Arm& arm, double found, double needed, const RigContext& context) {
  constexpr double kLeastGain = 0.02;  // m
  const auto room = [&](const Vec2& swing) {
    return context.obstacles.Sweep(arm.root, arm.Direction(swing), needed, arm.radius);
  };
  const Vec2 start = angles_.value;
  const double most = std::min(kMostRate * context.elapsed.count(), 30.0);
  double best = found;
  for (const double reach : {0.25, 0.5, 1.0}) {
    for (const Vec2& way : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      if (best >= needed) return true;
      const Vec2 swing = start + way * (most * reach);
      if (swing.y < 0 || (way.y > 0 && swing.y - arm.angles.pitch > kSteepest)) continue;
      const double there = room(swing);
      if (there > best + kLeastGain) std::tie(angles_.value, best) = std::pair(swing, there);
    }
  }
  return best > found;
}

}  // namespace camdirector
