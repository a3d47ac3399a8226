#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "math/vector.h"

namespace camdirector {

/// How far along a segment, from 0 to 1, it comes nearest to a point.
inline double NearestShare(const Vec3& point, const Vec3& from, const Vec3& to) {
  const double square = glm::dot(to - from, to - from);
  return square > 0 ? std::clamp(glm::dot(point - from, to - from) / square, 0.0, 1.0) : 0;
}

/// The triangle may have no area.
inline Vec3 NearestOnTriangle(const Vec3& point, const std::array<Vec3, 3>& corners) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double square = glm::dot(normal, normal);
  bool over_face = square > 0;
  Vec3 on_edge = corners[0];
  double least = INFINITY;  // its squared distance
  for (size_t i = 0; i < 3; ++i) {
    const Vec3& from = corners[i];
    const Vec3& to = corners[(i + 1) % 3];
    if (square > 0 && glm::dot(glm::cross(to - from, point - from), normal) >= 0) continue;
    over_face = false;
    const Vec3 candidate = from + (to - from) * NearestShare(point, from, to);
    const double distance = glm::dot(point - candidate, point - candidate);
    if (distance >= least) continue;
    on_edge = candidate;
    least = distance;
  }
  return over_face ? point - normal * (glm::dot(point - corners[0], normal) / square) : on_edge;
}

}  // namespace camdirector
