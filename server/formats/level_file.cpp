#include "formats/level_file.h"

#include <boost/algorithm/string/predicate.hpp>

#include "formats/level_gltf.h"
#include "formats/level_obj.h"
#include "session/limits.h"

namespace camdirector {
namespace {

Vec3 Imported(const Vec3& v, Axes axes) {
  switch (axes) {
    case Axes::kUnity:
      return {-v.x, v.y, v.z};
    case Axes::kUnreal:
      return Vec3(v.x, v.z, v.y) / MetresPerUnit(axes);
    case Axes::kSource:
    case Axes::kBlender:
      return Vec3(v.x, -v.z, v.y) / MetresPerUnit(axes);
    case Axes::kGodot:
    case Axes::kGltf:
      break;
  }
  return v;
}

}  // namespace

void CheckTriangleCount(const std::string& file, size_t count, size_t most) {
  if (count <= most) return;
  throw FileError(file, 0, "has over {} triangles, the most that {} allows; use the collision mesh",
                  most, FlagOf(&Limits::level_triangles));
}

LevelFile ReadLevel(const TextFile& file, size_t most_triangles) {
  const auto is = [&](std::string_view extension) {
    return boost::iends_with(file.name, extension);
  };
  if (!is(".obj") && !is(".gltf") && !is(".glb")) {
    throw FileError(file.name, 0,
                    "is not named .obj, .gltf or .glb; export the level as one of those");
  }
  LevelFile level =
      is(".obj") ? ReadObj(file, most_triangles) : ReadGltf(file, is(".glb"), most_triangles);
  if (level.triangles.empty()) throw FileError(file.name, 0, "has no triangles");
  return level;
}

Vec3 PlaceGltfPoint(const Vec3& point, Axes axes, v1::GltfPlacement placement) {
  return placement == v1::GLTF_PLACEMENT_FORWARD
             ? PositionFromCore(PositionToCore(point, Axes::kGltf), axes)
             : Imported(point, axes);
}

v1::ClientMessage LevelMessage(const LevelFile& level, Axes axes) {
  v1::ClientMessage message;
  v1::SetLevel& body = *message.mutable_set_level();
  for (const Vec3& vertex : level.vertices) {
    const Vec3 placed = level.gltf ? PlaceGltfPoint(vertex, axes, level.placement) : vertex;
    for (int axis = 0; axis < 3; ++axis) body.add_vertices(placed[axis]);
  }
  for (const auto& triangle : level.triangles)
    body.mutable_triangles()->Add(triangle.begin(), triangle.end());
  return message;
}

}  // namespace camdirector
