#pragma once

#include "math/damping.h"
#include "rigs/arm.h"
#include "rigs/rig.h"

namespace camdirector {

/// Turns an arm aside from walls, so that it need not get short.
class Swing {
 public:
  /// Eases towards the least turn that leaves `needed` metres, now and where the subject is going.
  void Seek(const Arm& arm, double needed, Seconds smooth_time, const RigContext& context);

  /// Slips along a wall that leaves only `found` of the `needed` metres, before `Seek` gets clear.
  /// False if no way is better.
  bool Dodge(const Arm& arm, double found, double needed, const RigContext& context);

  /// Degrees round and up.
  const Vec2& angles() const { return angles_.value; }
  bool straight() const { return angles_.value == Vec2(0); }

  void SaveOrRestore(auto& state) { state(angles_, goal_, since_choice_); }

 private:
  Vec2 Best(const Arm& arm, double needed, const RigContext& context) const;

  SmoothDamped<Vec2> angles_;
  Vec2 goal_{0};
  Seconds since_choice_{0};
};

}  // namespace camdirector
