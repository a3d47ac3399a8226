#pragma once

// The SDK's own few lines of geometry, so that a game needs no maths library of ours.

#include <numbers>

#include "camdirector/view.h"

namespace camdirector::client {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

inline Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(const Vec3& v, double k) { return {v.x * k, v.y * k, v.z * k}; }
inline double Dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 Cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double Length(const Vec3& v);
Quat operator*(const Quat& a, const Quat& b);
Vec3 operator*(const Quat& q, const Vec3& v);

/// `axis` is a unit vector.
Quat AboutAxis(const Vec3& axis, double radians);

/// A share above 1 extrapolates.
Vec3 Lerp(const Vec3& from, const Vec3& to, double share);
Quat Slerp(const Quat& from, const Quat& to, double share);

/// The world's directions in an engine's axes, which are also an unrotated entity's.
Directions WorldDirections(Axes axes);

/// Turns forward to right about up, and forward to down about right, in any axes.
Quat Turn(const Vec3& axis, double degrees, Axes axes);

}  // namespace camdirector::client
