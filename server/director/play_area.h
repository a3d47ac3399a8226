#pragma once

#include <cstdint>
#include <unordered_set>

#include "director/scene.h"

namespace camdirector {

/// Where on its level the play has been, or is known to go. A camera that keeps near there cannot
/// be far behind the scenery, whatever holes the level has.
class PlayArea {
 public:
  /// Adds the figures' places. It starts afresh if the level has changed.
  void Note(const Scene& scene, const Level* level);

  /// Whether someone has been about under a point, or at most a few of their heights from that.
  /// Only those of about that `height` count, since a giant's camera stands further off.
  bool IsOver(const Vec3& point, double height) const;
  bool IsNear(const Vec3& point, double height, bool indoors) const;

  void SaveOrRestore(auto& state) { state(level_, walked_, indoors_, outdoors_); }

 private:
  /// The columns of space that someone has been in.
  struct Grid {
    double width;  // of a column, in heights of a figure
    std::unordered_set<uint64_t> columns;
  };

  static uint64_t KeyOf(const Grid& grid, const Vec3& point, double height, const Vec3& steps);
  static bool Holds(const Grid& grid, const Vec3& point, double height, int reach);

  std::array<size_t, 2> level_{};  // its counts of vertices and triangles, by which it is known
  Grid walked_{0.6};
  Grid indoors_{1.5};
  Grid outdoors_{6};
};

}  // namespace camdirector
