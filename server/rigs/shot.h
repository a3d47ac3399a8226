#pragma once

#include <optional>

#include "world/entity.h"

namespace camdirector {

struct Lens {
  double fov = 0;     // degrees, vertical
  double aspect = 0;  // width over height
  bool orthographic = false;
  double ortho_size = 0;  // m; half the frame's height, if orthographic

  /// Half the frame's height for each metre of depth.
  double Slope() const { return std::tan(glm::radians(fov) / 2); }
};

/// How a pose depends on one entity, so that a client can correct for its own position of it.
struct Anchor {
  EntityId entity = 0;  // 0 for none
  Vec3 position{0};
  float position_weight = 0;  // 0 to 1
  float aim_weight = 0;       // 0 to 1
};

struct PitchRange {
  double min = 0;  // degrees
  double max = 0;  // degrees
};

/// What a rig makes of one tick.
struct Shot {
  Pose pose;
  Lens lens;
  Vec3 pivot{0};  // the point that the camera turns about
  Anchor anchor;
  std::optional<PitchRange> turn_range;  // set by rigs that take mouse turns
};

}  // namespace camdirector
