#pragma once

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"

namespace camdirector {

/// Takes the core's positions and rotations into a glTF file. It is the inverse of how a level is
/// read, so an export lies on the map that it was filmed in.
class GltfFrame {
 public:
  GltfFrame(Axes axes, v1::GltfPlacement placement);

  Vec3 Position(const Vec3& position) const;
  Quat EntityRotation(const Quat& rotation) const;
  Quat CameraRotation(const Quat& rotation) const;

 private:
  Quat turn_;  // about the vertical, in the core's axes
};

}  // namespace camdirector
