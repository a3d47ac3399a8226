#include "rigs/arm.h"

namespace camdirector {
namespace {

constexpr double kThinInRadii = 1.5;  // the thickest that counts as thin; 30 cm by default
constexpr int kMostThinBlockers = 4;

/// Whether a ball that has been stopped at a point could get to one further on round either side.
bool GetsRound(const Obstacles& obstacles, const Vec3& stopped, const Vec3& direction,
               double length, const Vec3& side, double ball) {
  const Vec3 beyond = stopped + direction * length;
  const auto gets_round = [&](const Vec3& aside) {
    return !obstacles.Blocks(stopped + aside, beyond + aside) &&
           !obstacles.Blocks(stopped, stopped + aside) &&
           !obstacles.Blocks(beyond, beyond + aside) &&
           obstacles.Clearance(stopped + aside, ball) >= ball &&
           obstacles.Sweep(stopped + aside, direction, length, ball) >= length;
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
    const Vec3 stopped = from + direction * room;
    const Vec3 beyond = stopped + direction * past;
    const Quat along = RotationOf(AnglesOf(direction));
    if (obstacles.Clearance(beyond, ball) < ball ||
        !(GetsRound(obstacles, stopped, direction, past, along * kRight * aside, ball) ||
          GetsRound(obstacles, stopped, direction, past, along * kUp * aside, ball)))
      break;
    const double left = length - room - past;
    const double further = left > 0 ? obstacles.Sweep(beyond, direction, left, ball) : 0;
    room = further < left ? room + past + further : length;
  }
  return room;
}

}  // namespace camdirector
