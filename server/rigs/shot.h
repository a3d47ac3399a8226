#pragma once

#include <algorithm>
#include <optional>

#include "world/entity.h"

namespace camdirector {

struct Lens {
  double fov = 0;     // degrees, vertical
  double aspect = 0;  // width over height
  bool orthographic = false;
  double ortho_size = 0;      // m; half the frame's height, if orthographic
  double roll = 0;            // degrees; already in the pose
  double near_clip = 0;       // m
  double far_clip = 0;        // m
  double focus_distance = 0;  // m; in a camera's settings, 0 follows the subject

  /// Half the frame's height for each metre of depth.
  double Slope() const { return SlopeOf(fov); }
  double HalfHeightAt(double depth) const { return orthographic ? ortho_size : Slope() * depth; }

  /// Multiplies the size of the frame, within the range of a field of view.
  void Widen(double factor) {
    ortho_size *= factor;
    fov = std::clamp(FovOf(Slope() * factor), 0.1, 179.0);
  }

  bool operator==(const Lens&) const = default;

  static double SlopeOf(double fov) { return std::tan(glm::radians(fov) / 2); }
  static double FovOf(double slope) { return 2 * glm::degrees(std::atan(slope)); }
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
  std::optional<Vec3> subject_point;     // what the shot is of, if it is of something
  std::optional<Quat> own_axes;  // those in which it is upright, if they are not the world's
  EntityId hidden = 0;           // not to be drawn, since the camera is in its eyes
};

}  // namespace camdirector
