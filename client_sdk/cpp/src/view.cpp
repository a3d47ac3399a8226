#include "camdirector/view.h"

#include <algorithm>
#include <cmath>

#include "geometry.h"

namespace camdirector::client {
namespace {

double Slope(double fov) { return std::tan(fov * kRadiansPerDegree / 2); }
double FovOf(double slope) { return 2 * std::atan(slope) / kRadiansPerDegree; }

/// The view-space Z of a point one unit ahead.
double Ahead(ClipSpace space) { return space == ClipSpace::kDirect3D ? 1 : -1; }

}  // namespace

Directions DirectionsOf(const Pose& pose) {
  const bool looks_along_minus_z = pose.axes == Axes::kGltf || pose.axes == Axes::kBlender;
  const Directions own = WorldDirections(looks_along_minus_z ? Axes::kGodot : pose.axes);
  return {pose.rotation * own.right, pose.rotation * own.up, pose.rotation * own.forward};
}

Matrix ViewMatrix(const Pose& pose, ClipSpace space) {
  const Directions camera = DirectionsOf(pose);
  Matrix matrix{};
  size_t row = 0;
  for (const Vec3& axis : {camera.right, camera.up, camera.forward * Ahead(space)}) {
    matrix[row] = axis.x;
    matrix[4 + row] = axis.y;
    matrix[8 + row] = axis.z;
    matrix[12 + row] = -Dot(axis, pose.position);
    ++row;
  }
  matrix[15] = 1;
  return matrix;
}

Matrix ProjectionMatrix(const Lens& lens, double near_clip, double far_clip, ClipSpace space) {
  const double half_height = lens.orthographic ? lens.ortho_size : Slope(lens.fov);
  const double near_depth = space == ClipSpace::kOpenGl ? -1 : 0;
  const double range = far_clip - near_clip;
  Matrix matrix{};
  matrix[0] = 1 / (half_height * lens.aspect);
  matrix[5] = (space == ClipSpace::kVulkan ? -1 : 1) / half_height;
  if (lens.orthographic) {
    const double scale = (1 - near_depth) / range;
    matrix[10] = scale * Ahead(space);
    matrix[14] = near_depth - scale * near_clip;
    matrix[15] = 1;
  } else {
    const double scale = (far_clip - near_depth * near_clip) / range;
    matrix[10] = scale * Ahead(space);
    matrix[11] = Ahead(space);
    matrix[14] = (near_depth - scale) * near_clip;
  }
  return matrix;
}

Pose FitToAspect(Pose pose, double aspect) {
  Lens& lens = pose.lens;
  const double growth = std::max(1.0, lens.aspect / aspect);
  lens.ortho_size *= growth;
  if (growth > 1) lens.fov = FovOf(Slope(lens.fov) * growth);
  lens.aspect = aspect;
  return pose;
}

double HorizontalFov(const Lens& lens) { return FovOf(Slope(lens.fov) * lens.aspect); }

void Reanchor(Frame& frame, const Vec3& position) {
  if (!frame.anchor) return;
  Anchor& anchor = *frame.anchor;
  Pose& pose = frame.pose;
  const Vec3 before = anchor.position - pose.position;
  const Vec3 move = (position - anchor.position) * anchor.position_weight;
  pose.position = pose.position + move;
  frame.pivot = frame.pivot + move;
  anchor.position = position;

  const Vec3 after = position - pose.position;
  if (anchor.position_weight == 1 || Length(before) < 1e-6 || Length(after) < 1e-6) return;
  // A yaw and then a pitch, since the shortest turn would tilt the horizon.
  const Directions world = WorldDirections(pose.axes);
  const auto yaw_of = [&](const Vec3& v) {
    return std::atan2(Dot(v, world.right), Dot(v, world.forward)) / kRadiansPerDegree;
  };
  const auto pitch_of = [&](const Vec3& v) {
    return -std::asin(std::clamp(Dot(v, world.up) / Length(v), -1.0, 1.0)) / kRadiansPerDegree;
  };
  const double yaw = std::remainder(yaw_of(after) - yaw_of(before), 360) * anchor.aim_weight;
  const double pitch = (pitch_of(after) - pitch_of(before)) * anchor.aim_weight;
  pose.rotation = Turn(world.up, yaw, pose.axes) *
                  Turn(DirectionsOf(pose).right, pitch, pose.axes) * pose.rotation;
}

}  // namespace camdirector::client
