#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <glm/common.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "math/axes.h"

namespace camdirector {

/// What a triangle of a level stops. Numbered as in the schema.
enum class Stops : uint8_t { kBoth, kSight, kCamera };

/// A box along the axes.
struct Volume {
  Vec3 low;
  Vec3 high;

  /// The point in it that is nearest to another.
  Vec3 Nearest(const Vec3& point) const { return glm::clamp(point, low, high); }
};

/// Triangles in floats round an origin of their own, so that they stay precise anywhere.
struct LevelMesh {
  Vec3 origin{0};
  std::vector<std::array<float, 4>> vertices;      // m from the origin; Embree reads a fourth float
  std::vector<std::array<uint32_t, 3>> triangles;  // in the order of `Stops`
  size_t sight_only = 0;                           // how many of them
  size_t camera_only = 0;                          // the same
  std::vector<Volume> keep_in;                     // m from the origin
  std::vector<Volume> keep_out;                    // the same

  bool empty() const { return triangles.empty() && keep_in.empty() && keep_out.empty(); }

  /// How many triangles, from the first, block sight.
  size_t visible() const { return triangles.size() - camera_only; }
  Stops StopsOf(size_t triangle) const {
    if (triangle >= visible()) return Stops::kCamera;
    return triangle < visible() - sight_only ? Stops::kBoth : Stops::kSight;
  }

  /// With the index that a level builds on it.
  size_t bytes() const { return BytesOf(vertices.size(), triangles.size()); }
  static size_t BytesOf(size_t vertices, size_t triangles) {
    return vertices * 16 + triangles * 100;
  }

  /// Nine numbers for each of those triangles that block sight, from the origin.
  std::vector<float> Corners(size_t first, size_t most, Axes axes) const;
};

/// Walls that do not move. Both sides of a triangle are solid. Points are relative to `origin()`.
class Level {
 public:
  explicit Level(LevelMesh mesh);
  ~Level();

  /// Builds the index, which takes long. Any thread may call it; otherwise the first query does,
  /// so no result depends on who built it or when. A failure is left for a query to throw.
  void Prepare() const noexcept;
  bool prepared() const { return prepared_; }

  /// How far along a segment, from 0 to 1, the first wall is. A wall `stops` that, or both;
  /// with `kBoth`, every triangle is one.
  std::optional<double> Hit(const Vec3& from, const Vec3& to, Stops stops = Stops::kBoth) const;

  /// Whether sight is blocked. It is quicker than `Hit`.
  bool Blocks(const Vec3& from, const Vec3& to) const;

  /// The nearest point of any wall, if one is `within` that many metres.
  std::optional<Vec3> Nearest(const Vec3& point, double within, Stops stops = Stops::kBoth) const;

  const Vec3& origin() const { return mesh_.origin; }
  const LevelMesh& mesh() const { return mesh_; }
  size_t bytes() const { return mesh_.bytes(); }

 private:
  struct Index;

  void Build() const;

  LevelMesh mesh_;
  mutable std::unique_ptr<Index> index_;
  mutable std::mutex building_;
  mutable std::atomic<bool> built_ = false;
  mutable std::atomic<bool> prepared_ = false;
};

/// A level, and where in the world its origin is.
struct PlacedLevel {
  std::shared_ptr<const Level> level;  // null for none
  Vec3 place{0};
};

}  // namespace camdirector
