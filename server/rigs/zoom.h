#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct ZoomSettings {
  std::optional<double> subject_size;    // share of the frame's height
  std::optional<double> subject_height;  // m; empty to go by the subject's own size
  Seconds half_life;
  double min_fov;  // degrees
  double max_fov;  // degrees
};

/// Holds the subject's size on screen, and on a head follows the zoom stick.
class Zoom {
 public:
  void Apply(const ZoomSettings& settings, const RigContext& context, const Rig& rig, Shot& shot);

  /// With foresight: the frame's size at a gate of the plan, over its size now.
  double GrowthAtGate(size_t gate) const {
    return plan_.planned() ? std::exp2(plan_.AtGate(gate) - planned_) : 1;
  }

  void SaveOrRestore(auto& state) { state(steered_, current_, planned_, plan_); }

 private:
  // In doublings of the frame's size.
  double steered_ = 0;
  double current_ = 0;
  double planned_ = 0;
  CalmPath plan_;
};

}  // namespace camdirector
