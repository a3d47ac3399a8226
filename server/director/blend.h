#pragma once

#include <cstdint>

#include "math/game_time.h"
#include "rigs/screen.h"

namespace camdirector {

/// Numbered as in the schema.
enum class Curve : uint8_t { kEaseInOut = 1, kLinear, kEaseIn, kEaseOut };

struct Transition {
  Seconds duration{0};  // 0 is a cut
  Curve curve = Curve::kEaseInOut;
};

/// The share of the new camera at a share of the duration.
double Pace(Curve curve, double progress);

/// Mixes two moving shots. Where both are of something, it goes round that point and keeps it in
/// frame. It remembers which way it set out, so that it never changes sides.
class Blend {
 public:
  Shot Mix(const Shot& from, const Shot& to, double share);

  void SaveOrRestore(auto& state) { state(turn_, shares_up_, whole_turn_); }

 private:
  Quat MixRotations(const Shot& from, const Shot& to, double share);
  Quat MixAttitudes(const Quat& from, const Quat& to, double share);

  double turn_ = 0;                // degrees of yaw between the two aims
  std::optional<bool> shares_up_;  // the two shots had about the same up as it set out
  Quat whole_turn_ = kIdentity;    // between the two, if they did not
};

}  // namespace camdirector
