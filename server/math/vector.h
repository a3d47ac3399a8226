#pragma once

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace camdirector {

// The core works in Unity's axes and in metres. Doubles, because floats stall a damper
// centimetres short of its goal 100 km from the origin.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Quat = glm::dquat;

inline constexpr Vec3 kRight{1, 0, 0};
inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, 1};
inline constexpr Quat kIdentity{1, 0, 0, 0};

/// Farthest coordinate accepted, in any unit. Doubles still resolve 0.1 mm there.
inline constexpr double kMaxCoordinate = 1e12;

struct Pose {
  Vec3 position{0};
  Quat rotation = kIdentity;  // local to world
};

}  // namespace camdirector
