#pragma once

#include <cstdint>

#include "math/vector.h"

namespace camdirector {

/// Numbered as in the schema.
enum class Axes : uint8_t { kUnity = 1, kGodot, kUnreal, kSource, kGltf, kBlender };

double MetresPerUnit(Axes axes);

Vec3 PositionToCore(const Vec3& position, Axes axes);
Vec3 PositionFromCore(const Vec3& position, Axes axes);

/// For entities, whose identity rotation faces forward.
Quat RotationToCore(const Quat& rotation, Axes axes);
Quat RotationFromCore(const Quat& rotation, Axes axes);

/// For cameras, which in glTF and Blender look along their own -Z.
Quat CameraRotationFromCore(const Quat& rotation, Axes axes);

}  // namespace camdirector
