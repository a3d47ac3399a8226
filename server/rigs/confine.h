#pragma once

#include "rigs/aim.h"
#include "rigs/rig.h"

namespace camdirector {

struct ConfineSettings {
  enum class Keep : uint8_t { kCamera, kFrame, kGround };

  Vec3 low;
  Vec3 high;
  Keep keep;
};

/// Keeps a camera, or what it shows, inside a box.
class Confine {
 public:
  /// `reaims` keeps the subject where it was on screen when the camera is held back.
  void Apply(const ConfineSettings& settings, const RigContext& context, bool reaims, Shot& shot);

  void SaveOrRestore(auto& state) { state(aim_); }

 private:
  Aim aim_;
};

}  // namespace camdirector
