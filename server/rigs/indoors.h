#pragma once

#include "math/damping.h"
#include "rigs/escort.h"
#include "rigs/rig.h"

namespace camdirector {

/// The wall mode `escort`. While most targets in a level are too far from the rig to make out, or
/// hidden as by a roof, it films the one with most company from an `Escort` instead.
class Indoors {
 public:
  enum class Outcome : uint8_t { kRigsShot, kEscorts, kNeedsCut };

  /// Replaces the shot if the outcome is `kEscorts`.
  Outcome Apply(const RigContext& context, Shot& shot);

  void SaveOrRestore(auto& state) { state(subject_, escort_, aim_, age_, outdated_, gone_); }

 private:
  bool Follow(const RigContext& context, Shot& shot);

  EntityId subject_ = 0;  // 0 while the rig's own shot stands
  Escort escort_;
  SmoothDamped<Vec2> aim_;  // yaw and pitch, in degrees
  Seconds age_{0};          // of the shot
  Seconds outdated_{0};     // for how long the other kind of shot would have been right
  Seconds gone_{0};         // since the subject died or teleported
};

}  // namespace camdirector
