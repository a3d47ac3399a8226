#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "camdirector/v1/client.pb.h"
#include "formats/text_file.h"
#include "math/axes.h"

namespace camdirector {

/// What an object in a level's file is for. The first three are numbered as `v1::Blocks`.
enum class LevelUse : uint8_t { kWall, kSightOnly, kCameraOnly, kKeepIn, kKeepOut };

/// By a word in its name, such as "keep_out" in "Pit_keep_out.001". Empty if it has none.
std::optional<LevelUse> UseNamed(std::string_view name);

/// A level's triangles, as its file has them.
struct LevelFile {
  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
  std::string path;   // absolute
  bool gltf = false;  // in glTF's axes and metres, and not in the session's
  v1::GltfPlacement placement = v1::GLTF_PLACEMENT_UNSPECIFIED;  // the config's

  std::vector<v1::Blocks> blocks;  // for each triangle, as far as the last that is no plain wall
  std::vector<Vec3> keep_in;       // two opposite corners for each box
  std::vector<Vec3> keep_out;      // the same

  /// Gives a use to the triangles from `first` on. For a volume, the box round them replaces them.
  void SetUse(size_t first, LevelUse use);
};

inline constexpr size_t kMostLevelBytes = 1 << 30;

/// OBJ or glTF, by the file's extension. Throws `FileError` for one that is broken, has no
/// triangles, or has more than `most_triangles`.
LevelFile ReadLevel(const TextFile& file, size_t most_triangles);

/// Where a point of a glTF file lies in a world with these axes. It is always a turn about the
/// vertical away from the same point in `Axes::kGltf`.
Vec3 PlaceGltfPoint(const Vec3& point, Axes axes, v1::GltfPlacement placement);

/// The whole level in one message, for a sender with these axes.
v1::ClientMessage LevelMessage(const LevelFile& level, Axes axes);

/// For the readers of each format.
void CheckTriangleCount(const std::string& file, size_t count, size_t most);

}  // namespace camdirector
