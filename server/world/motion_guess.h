#pragma once

#include <optional>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

/// Whether a step is too far out of line with an entity's own speed (m/s) to be travel.
bool LooksLikeTeleport(double metres, Seconds elapsed, double own_speed);

/// Spots teleports from past steps alone.
class TeleportGuess {
 public:
  /// Takes the entity's next step, and says whether it was a teleport.
  bool Step(double metres, Seconds elapsed);

  void SaveOrRestore(auto& state) { state(travel_speed_, last_speed_); }

 private:
  double travel_speed_ = 0;  // m/s; a fading peak, since speed jitters from step to step
  double last_speed_ = 0;    // m/s; two fast steps in a row are real speed
};

/// Turns an entity that has no rotation the way it moves, upright.
class FacingGuess {
 public:
  /// Takes the entity's next position. Empty until it has moved. `noise` is how far, in metres,
  /// positions jump from one to the next for no reason.
  std::optional<Quat> Step(const Vec3& position, bool teleported, double noise = 0);

  const std::optional<Quat>& facing() const { return facing_; }

  void SaveOrRestore(auto& state) { state(turned_at_, facing_); }

 private:
  std::optional<Vec3> turned_at_;
  std::optional<Quat> facing_;
};

}  // namespace camdirector
