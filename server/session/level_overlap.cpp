#include "session/level_overlap.h"

#include <algorithm>
#include <glm/common.hpp>

namespace camdirector {
namespace {

constexpr size_t kOverlapProbes = 64;
constexpr size_t kMostTrianglesCompared = 16'384;

std::array<Vec3, 3> CornersOf(const LevelMesh& mesh, size_t triangle) {
  const auto corner = [&](int i) {
    const auto& vertex = mesh.vertices[mesh.triangles[triangle][i]];
    return Vec3(vertex[0], vertex[1], vertex[2]);
  };
  return {corner(0), corner(1), corner(2)};
}

}  // namespace

size_t OverlapOf(const LevelMesh& mesh) {
  const size_t count = mesh.triangles.size();
  if (count == 0) return 0;
  std::array<Vec3, kOverlapProbes> probes{};
  for (size_t i = 0; i < kOverlapProbes; ++i) {
    const auto [a, b, c] = CornersOf(mesh, i * count / kOverlapProbes);
    probes[i] = (a + b + c) / 3.0;
  }
  const size_t compared = std::min(count, kMostTrianglesCompared);
  std::array<size_t, kOverlapProbes> holders{};
  for (size_t i = 0; i < compared; ++i) {
    const auto [a, b, c] = CornersOf(mesh, i * count / compared);
    if (a == b && b == c) continue;  // exporters leave these behind, often all in one place
    const Vec3 low = glm::min(a, glm::min(b, c));
    const Vec3 high = glm::max(a, glm::max(b, c));
    for (size_t probe = 0; probe < kOverlapProbes; ++probe)
      holders[probe] += glm::clamp(probes[probe], low, high) == probes[probe] ? 1 : 0;
  }
  std::ranges::sort(holders);
  return holders[kOverlapProbes * 3 / 4] * count / compared;
}

}  // namespace camdirector
