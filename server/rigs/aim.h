#pragma once

#include <optional>

#include "math/game_time.h"
#include "math/rotation.h"

namespace camdirector {

/// The most that an aim turns in `elapsed` where the exact answer would flip, in degrees.
double FlipLimit(Seconds elapsed);

/// Looks along a direction with no roll. Where the subject passes over, under or through the
/// camera, it swings round instead of flipping; at zero distance it keeps its last aim.
class Aim {
 public:
  YawPitch Along(const Vec3& direction, Seconds elapsed);
  YawPitch Towards(YawPitch aim, Seconds elapsed);

  /// Notes an aim that was reached some other way.
  void Rest(YawPitch aim) {
    last_ = aim;
    swinging_ = false;
  }

  void SaveOrRestore(auto& state) { state(last_, swinging_); }

 private:
  std::optional<YawPitch> last_;
  bool swinging_ = false;
};

}  // namespace camdirector
