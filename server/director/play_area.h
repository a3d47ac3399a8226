#pragma once

#include <cstdint>
#include <unordered_set>

#include "director/scene.h"

namespace camdirector {

/// Where on its level the play has been, or is known to go. A camera that keeps near there cannot
/// be far behind the scenery, whatever holes the level has.
class PlayArea {
 public:
  /// Adds the figures' places. It starts afresh if the level or the figures' scale has changed.
  void Note(const Scene& scene, const Level* level);

  /// Whether someone has been about under a point, or at most a few of their heights from that.
  bool IsOver(const Vec3& point) const;
  bool IsNear(const Vec3& point, bool indoors) const;

 private:
  /// The columns of space that someone has been in.
  struct Grid {
    double width;  // of a column, in heights of a figure
    std::unordered_set<uint64_t> columns;
  };

  uint64_t KeyOf(const Grid& grid, const Vec3& point, int right, int up, int forward) const;
  bool Holds(const Grid& grid, const Vec3& point, int reach) const;

  const Level* level_ = nullptr;  // only compared
  double height_ = 0;             // m
  Grid walked_{0.6};
  Grid indoors_{1.5};
  Grid outdoors_{6};
};

}  // namespace camdirector
