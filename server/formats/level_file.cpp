#include "formats/level_file.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <glm/common.hpp>
#include <span>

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

std::optional<LevelUse> UseNamed(std::string_view name) {
  std::string plain = boost::to_lower_copy(std::string(name), std::locale::classic());
  std::ranges::replace_if(plain, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  for (const auto& [words, use] : {std::pair{" sight only ", LevelUse::kSightOnly},
                                   {" camera only ", LevelUse::kCameraOnly},
                                   {" keep in ", LevelUse::kKeepIn},
                                   {" keep out ", LevelUse::kKeepOut}}) {
    if (boost::contains(" " + plain + " ", words)) return use;
  }
  return std::nullopt;
}

void LevelFile::SetUse(size_t first, LevelUse use) {
  if (use == LevelUse::kWall || first == triangles.size()) return;
  if (use == LevelUse::kSightOnly || use == LevelUse::kCameraOnly) {
    blocks.resize(first);
    blocks.resize(triangles.size(), static_cast<v1::Blocks>(use));
    return;
  }
  Vec3 low(INFINITY);
  Vec3 high(-INFINITY);
  for (const auto& triangle : std::span(triangles).subspan(first)) {
    for (const uint32_t corner : triangle) {
      low = glm::min(low, vertices[corner]);
      high = glm::max(high, vertices[corner]);
    }
  }
  std::vector<Vec3>& corners = use == LevelUse::kKeepIn ? keep_in : keep_out;
  corners.insert(corners.end(), {low, high});
  triangles.resize(first);
}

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
  if (level.triangles.empty() && level.keep_in.empty() && level.keep_out.empty())
    throw FileError(file.name, 0, "has no triangles");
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
  body.set_file(level.path);
  const auto place = [&](const std::vector<Vec3>& points, auto& numbers) {
    for (const Vec3& point : points) {
      const Vec3 placed = level.gltf ? PlaceGltfPoint(point, axes, level.placement) : point;
      for (int axis = 0; axis < 3; ++axis) numbers.Add(placed[axis]);
    }
  };
  place(level.vertices, *body.mutable_vertices());
  place(level.keep_in, *body.mutable_keep_in());
  place(level.keep_out, *body.mutable_keep_out());
  body.mutable_blocks()->Add(level.blocks.begin(), level.blocks.end());
  if (!level.blocks.empty())
    body.mutable_blocks()->Resize(static_cast<int>(level.triangles.size()), v1::BLOCKS_UNSPECIFIED);
  for (const auto& triangle : level.triangles)
    body.mutable_triangles()->Add(triangle.begin(), triangle.end());
  return message;
}

}  // namespace camdirector
