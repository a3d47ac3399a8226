#include "geometry.h"

#include <cmath>

namespace camdirector::client {

double Length(const Vec3& v) { return std::sqrt(Dot(v, v)); }

Quat operator*(const Quat& a, const Quat& b) {
  const Vec3 u{a.x, a.y, a.z};
  const Vec3 v{b.x, b.y, b.z};
  const Vec3 product = v * a.w + u * b.w + Cross(u, v);
  return {product.x, product.y, product.z, a.w * b.w - Dot(u, v)};
}

Vec3 operator*(const Quat& q, const Vec3& v) {
  const Vec3 u{q.x, q.y, q.z};
  return v + Cross(u, Cross(u, v) + v * q.w) * 2;
}

Quat AboutAxis(const Vec3& axis, double radians) {
  const Vec3 v = axis * std::sin(radians / 2);
  return {v.x, v.y, v.z, std::cos(radians / 2)};
}

Vec3 Lerp(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

Quat Slerp(const Quat& from, const Quat& to, double share) {
  const Quat change = to * Quat{-from.x, -from.y, -from.z, from.w};
  const Vec3 axis = Vec3{change.x, change.y, change.z} * (change.w < 0 ? -1 : 1);
  const double sine = Length(axis);
  if (sine < 1e-12) return from;
  return AboutAxis(axis * (1 / sine), 2 * std::atan2(sine, std::abs(change.w)) * share) * from;
}

Directions WorldDirections(Axes axes) {
  switch (axes) {
    case Axes::kGodot:
      return {.right = {.x = 1}, .up = {.y = 1}, .forward = {.z = -1}};
    case Axes::kUnreal:
      return {.right = {.y = 1}, .up = {.z = 1}, .forward = {.x = 1}};
    case Axes::kSource:
      return {.right = {.y = -1}, .up = {.z = 1}, .forward = {.x = 1}};
    case Axes::kGltf:
      return {.right = {.x = -1}, .up = {.y = 1}, .forward = {.z = 1}};
    case Axes::kBlender:
      return {.right = {.x = 1}, .up = {.z = 1}, .forward = {.y = 1}};
    default:
      return {.right = {.x = 1}, .up = {.y = 1}, .forward = {.z = 1}};
  }
}

Quat Turn(const Vec3& axis, double degrees, Axes axes) {
  const Directions world = WorldDirections(axes);
  const double handedness = Dot(Cross(world.right, world.up), world.forward);
  return AboutAxis(axis, degrees * kRadiansPerDegree * handedness);
}

}  // namespace camdirector::client
