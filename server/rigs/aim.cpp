#include "rigs/aim.h"

#include <algorithm>
#include <cmath>

namespace camdirector {
namespace {

constexpr double kSwingRate = 1080;     // degrees/s
constexpr double kSteepPitch = 75;      // degrees; beyond it a small move is a large change of yaw
constexpr double kReversal = 28;        // degrees in one tick
constexpr double kZeroDistance = 1e-6;  // m

}  // namespace

double FlipLimit(Seconds elapsed) { return std::min(kSwingRate * elapsed.count(), 60.0); }

YawPitch Aim::Along(const Vec3& direction, Seconds elapsed) {
  if (glm::length(direction) < kZeroDistance) return last_.value_or(YawPitch{});
  YawPitch aim = AnglesOf(direction);
  if (last_ && std::hypot(direction.x, direction.z) < kZeroDistance) aim.yaw = last_->yaw;
  return Towards(aim, elapsed);
}

YawPitch Aim::Towards(YawPitch aim, Seconds elapsed) {
  if (last_) {
    const YawPitch turn{ShortTurn(last_->yaw, aim.yaw), aim.pitch - last_->pitch};
    const double largest = std::max(std::abs(turn.yaw), std::abs(turn.pitch));
    const double limit = FlipLimit(elapsed);
    swinging_ = largest > limit && (swinging_ || std::abs(aim.pitch) > kSteepPitch ||
                                    std::hypot(turn.yaw, turn.pitch) > kReversal);
    if (swinging_) {
      aim = {last_->yaw + std::clamp(turn.yaw, -limit, limit),
             last_->pitch + std::clamp(turn.pitch, -limit, limit)};
    }
  }
  last_ = aim;
  return aim;
}

}  // namespace camdirector
