#include "world/motion_guess.h"

#include <algorithm>
#include <cmath>

#include "math/damping.h"
#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr double kShortestTeleport = 1.5;  // m; less is a network correction
constexpr double kSlowestTeleport = 80;    // m/s; no ball is struck this fast from rest
constexpr double kOutOfLine = 5;           // times the entity's own speed
constexpr Seconds kSpeedMemory{0.25};      // half-life
constexpr double kLeastMove = 0.05;        // m; less is tracking noise
constexpr double kMoveInNoises = 8;        // a shorter move would give a heading that wanders

}  // namespace

bool LooksLikeTeleport(double metres, Seconds elapsed, double own_speed) {
  return metres > kShortestTeleport &&
         metres > std::max(kSlowestTeleport, kOutOfLine * own_speed) * elapsed.count();
}

bool TeleportGuess::Step(double metres, Seconds elapsed) {
  const bool teleported = LooksLikeTeleport(metres, elapsed, std::max(travel_speed_, last_speed_));
  if (elapsed.count() <= 0) return teleported;
  last_speed_ = metres / elapsed.count();
  travel_speed_ = Ease(travel_speed_, 0.0, kSpeedMemory, elapsed);
  if (!teleported) travel_speed_ = std::max(travel_speed_, last_speed_);
  return teleported;
}

std::optional<Quat> FacingGuess::Step(const Vec3& position, bool teleported, double noise) {
  if (!turned_at_ || teleported) turned_at_ = position;
  const Vec3 moved = position - *turned_at_;
  if (std::hypot(moved.x, moved.z) >= std::max(kLeastMove, kMoveInNoises * noise)) {
    facing_ = RotationOf({.yaw = AnglesOf(moved).yaw});
    turned_at_ = position;
  }
  return facing_;
}

}  // namespace camdirector
