#pragma once

#include <array>

#include "camdirector/types.h"

namespace camdirector::client {

/// Column-major, for column vectors: the item in row r and column c is at 4c + r.
using Matrix = std::array<double, 16>;

enum class ClipSpace : uint8_t {
  kOpenGl,    // as gluLookAt and gluPerspective: looks along -Z, +Y up, depth -1 to 1
  kDirect3D,  // looks along +Z, +Y up, depth 0 to 1
  kVulkan,    // looks along -Z, +Y down in clip space, depth 0 to 1
};

/// Unit vectors in world space.
struct Directions {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
};

Directions DirectionsOf(const Pose& pose);

/// From world to view space. It includes the mirror that the pose's axes may need.
Matrix ViewMatrix(const Pose& pose, ClipSpace space = ClipSpace::kOpenGl);

/// The clip distances are in world units.
Matrix ProjectionMatrix(const Lens& lens, double near_clip, double far_clip,
                        ClipSpace space = ClipSpace::kOpenGl);

/// The pose for a frame of another width over height, showing all that the original does.
Pose FitToAspect(Pose pose, double aspect);

/// In degrees, as Unreal wants it.
double HorizontalFov(const Lens& lens);

/// Moves and turns a frame's camera as if the server had had the anchor at `position`.
void Reanchor(Frame& frame, const Vec3& position);

}  // namespace camdirector::client
