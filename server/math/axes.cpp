#include "math/axes.h"

#include <array>
#include <numbers>

namespace camdirector {
namespace {

struct Basis {
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  double metres = 1;
  Quat camera = kIdentity;  // turns the engine's unrotated camera to face forward, upright

  Vec3 ToCore(const Vec3& v) const {
    return {glm::dot(v, right), glm::dot(v, up), glm::dot(v, forward)};
  }
  Vec3 FromCore(const Vec3& v) const { return right * v.x + up * v.y + forward * v.z; }
  /// -1 if the basis mirrors the core's, which reverses the sense of every rotation.
  double Handedness() const { return glm::dot(glm::cross(right, up), forward); }
};

const Basis& BasisOf(Axes axes) {
  constexpr double kHalfRoot = std::numbers::sqrt2 / 2;
  static constexpr std::array<Basis, 6> kBases{{
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
      {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
      {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 0.01},
      {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}, 0.0254},
      {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1, Quat(0, 0, 1, 0)},
      {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1, Quat(kHalfRoot, kHalfRoot, 0, 0)},
  }};
  return kBases.at(static_cast<size_t>(axes) - 1);
}

}  // namespace

double MetresPerUnit(Axes axes) { return BasisOf(axes).metres; }

Vec3 PositionToCore(const Vec3& position, Axes axes) {
  const Basis& basis = BasisOf(axes);
  return basis.ToCore(position) * basis.metres;
}

Vec3 PositionFromCore(const Vec3& position, Axes axes) {
  const Basis& basis = BasisOf(axes);
  return basis.FromCore(position) / basis.metres;
}

Quat RotationToCore(const Quat& rotation, Axes axes) {
  const Basis& basis = BasisOf(axes);
  return {rotation.w, basis.ToCore({rotation.x, rotation.y, rotation.z}) * basis.Handedness()};
}

Quat RotationFromCore(const Quat& rotation, Axes axes) {
  const Basis& basis = BasisOf(axes);
  return {rotation.w, basis.FromCore({rotation.x, rotation.y, rotation.z}) * basis.Handedness()};
}

Quat CameraRotationFromCore(const Quat& rotation, Axes axes) {
  return RotationFromCore(rotation, axes) * BasisOf(axes).camera;
}

}  // namespace camdirector
