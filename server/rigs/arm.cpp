#include "rigs/arm.h"

namespace camdirector {
namespace {

constexpr double kThinInRadii = 1.5;  // the thickest that counts as thin; 30 cm by default
constexpr int kMostThinBlockers = 4;

/// Whether a ball at a point could get to one further on round either side.
bool GetsRound(const Obstacles& obstacles, const Vec3& start, const Vec3& direction, double length,
               const Vec3& side, double ball) {
  const Vec3 beyond = start + direction * length;
  const auto gets_round = [&](const Vec3& aside) {
    return !obstacles.Hit(start + aside, beyond + aside) && !obstacles.Hit(start, start + aside) &&
           !obstacles.Hit(beyond, beyond + aside) &&
           obstacles.Clearance(start + aside, ball) >= ball &&
           obstacles.Sweep(start + aside, direction, length, ball) >= length;
  };
  return gets_round(side) && gets_round(-side);
}

}  // namespace

double Arm::Room(const Obstacles& obstacles, const Vec3& from, const Vec3& direction,
                 double ball) const {
  double room = obstacles.Sweep(from, direction, length, ball);
  // How far aside it must go to get round something thin. The way past is longer, at a slant.
  const double aside = 2.1 * ball + kThinInRadii * radius;
  for (int passed = 0; passes_thin && passed < kMostThinBlockers && room < length; ++passed) {
    const double past = std::min(1.5 * aside, length - room);
    const Vec3 beyond = from + direction * (room + past);
    // A ball that only grazes it is stopped alongside, so the way round starts before that.
    const double back = std::min(room, kThinInRadii * radius + ball);
    const Vec3 before = from + direction * (room - back);
    const Quat along = RotationOf(AnglesOf(direction));
    if (obstacles.Clearance(beyond, ball) < ball ||
        !(GetsRound(obstacles, before, direction, back + past, along * kRight * aside, ball) ||
          GetsRound(obstacles, before, direction, back + past, along * kUp * aside, ball)))
      break;
    const double left = length - room - past;
    const double further = left > 0 ? obstacles.Sweep(beyond, direction, left, ball) : 0;
    room = further < left ? room + past + further : length;
  }
  return room;
}

}  // namespace camdirector
