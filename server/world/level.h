#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "math/axes.h"

namespace camdirector {

/// Triangles in floats round an origin of their own, so that they stay precise anywhere.
struct LevelMesh {
  Vec3 origin{0};
  std::vector<std::array<float, 4>> vertices;  // m from the origin; Embree reads a fourth float
  std::vector<std::array<uint32_t, 3>> triangles;

  /// With the index that a level builds on it.
  size_t bytes() const { return BytesOf(vertices.size(), triangles.size()); }
  static size_t BytesOf(size_t vertices, size_t triangles) {
    return vertices * 16 + triangles * 100;
  }

  /// Nine numbers for each of those triangles, from the origin.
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

  /// How far along a segment, from 0 to 1, the first wall is.
  std::optional<double> Hit(const Vec3& from, const Vec3& to) const;

  /// The same as whether there is a `Hit`, and quicker.
  bool Blocks(const Vec3& from, const Vec3& to) const;

  /// The nearest point of any wall, if one is `within` that many metres.
  std::optional<Vec3> Nearest(const Vec3& point, double within) const;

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
