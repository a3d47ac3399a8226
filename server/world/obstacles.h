#pragma once

#include <functional>

#include "math/local_axes.h"
#include "world/world_view.h"

namespace camdirector {

/// All that a camera can hit at one instant: the level, and entities that have a box.
class Obstacles {
 public:
  /// `ignores` picks boxes to leave out, such as that of the car being filmed.
  explicit Obstacles(const WorldView& world, const std::function<bool(EntityId)>& ignores = {});

  /// The same walls, for points that are given in other coordinates.
  Obstacles In(const LocalAxes& axes) const;

  bool empty() const { return level_ == nullptr && boxes_.empty(); }

  /// How far along a segment, from 0 to 1, the first wall is. A box that it starts in is no wall.
  std::optional<double> Hit(const Vec3& from, const Vec3& to) const;

  bool Blocks(const Vec3& from, const Vec3& to) const;

  /// Metres to the nearest wall, or `most` if none is nearer.
  double Clearance(const Vec3& point, double most) const;

  /// How far a ball gets along a unit direction, up to `length`. One that starts too near a wall
  /// may stay as near.
  double Sweep(const Vec3& from, const Vec3& direction, double length, double radius) const;

  /// A nearby point with `radius` of room, or as much as there is, on the same side of every wall.
  Vec3 PushClear(Vec3 point, double radius) const;

  /// Moves a ball towards a point, and along any wall in its way.
  Vec3 Slide(Vec3 from, const Vec3& to, double radius) const;

 private:
  struct Box {
    Pose pose;
    Vec3 half_size;

    Vec3 Local(const Vec3& point) const {
      return glm::conjugate(pose.rotation) * (point - pose.position);
    }
    std::optional<double> Hit(const Vec3& from, const Vec3& to) const;
  };

  std::optional<Vec3> Nearest(const Vec3& point, double within) const;
  double Touching(const Vec3& from, const Vec3& direction, double clear, double blocked,
                  double radius) const;
  Vec3 LeaveBoxes(Vec3 point) const;
  Vec3 InLevel(const Vec3& point) const { return (axes_ ? axes_->ToWorld(point) : point) - place_; }

  const Level* level_;
  Vec3 place_;
  std::optional<LocalAxes> axes_;  // of all points and boxes; empty for the world's
  std::vector<Box> boxes_;
};

}  // namespace camdirector
