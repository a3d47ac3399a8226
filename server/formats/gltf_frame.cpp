#include "formats/gltf_frame.h"

#include "formats/level_file.h"
#include "math/rotation.h"

namespace camdirector {

GltfFrame::GltfFrame(Axes axes, v1::GltfPlacement placement) {
  const Vec3 forward = PositionFromCore(kForward, Axes::kGltf);
  const Vec3 placed = PositionToCore(PlaceGltfPoint(forward, axes, placement), axes);
  turn_ = RotationOf({.yaw = -AnglesOf(placed).yaw});
}

Vec3 GltfFrame::Position(const Vec3& position) const {
  return PositionFromCore(turn_ * position, Axes::kGltf);
}

/// An entity's own axes turn too, so that one which is unrotated in the game is so in the file.
Quat GltfFrame::EntityRotation(const Quat& rotation) const {
  return RotationFromCore(turn_ * rotation * glm::conjugate(turn_), Axes::kGltf);
}

Quat GltfFrame::CameraRotation(const Quat& rotation) const {
  return CameraRotationFromCore(turn_ * rotation, Axes::kGltf);
}

}  // namespace camdirector
