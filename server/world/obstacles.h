#pragma once

#include <functional>

#include "math/local_axes.h"
#include "world/world_view.h"

namespace camdirector {

/// All that a camera can hit at one instant: the level, its volumes, and entities that have a box.
/// Whatever stops either sight or the camera is a wall here, unless a method says otherwise.
class Obstacles {
 public:
  /// `ignores` picks boxes to leave out, such as that of the car being filmed.
  explicit Obstacles(const WorldView& world, const std::function<bool(EntityId)>& ignores = {});

  /// The same walls, for points that are given in other coordinates.
  Obstacles In(const LocalAxes& axes) const;

  /// Without what blocks only sight.
  Obstacles ForMoving() const;

  bool empty() const { return level_ == nullptr && boxes_.empty(); }

  /// How far along a segment, from 0 to 1, the first wall is. A box that it starts in is no wall.
  std::optional<double> Hit(const Vec3& from, const Vec3& to) const;

  /// Whether sight is blocked.
  bool Blocks(const Vec3& from, const Vec3& to) const;

  /// In how many of the six directions of the axes a wall is within `reach` metres.
  int WallsRound(const Vec3& point, double reach) const;

  /// Whether the game has said where cameras are to stay.
  bool keeps_in() const { return level_ != nullptr && !level_->mesh().keep_in.empty(); }

  /// Whether the level's volumes let a camera be at a point.
  bool Allows(const Vec3& point) const;

  /// The point itself if they do, and otherwise one nearby.
  Vec3 Allowed(const Vec3& point) const;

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
    bool is_volume = false;  // to keep out of; it hides nothing

    Vec3 Local(const Vec3& point) const {
      return glm::conjugate(pose.rotation) * (point - pose.position);
    }
    std::optional<double> Hit(const Vec3& from, const Vec3& to) const;
  };

  std::optional<Vec3> Nearest(const Vec3& point, double within) const;
  double Touching(const Vec3& from, const Vec3& direction, double clear, double blocked,
                  double radius) const;
  Vec3 LeaveBoxes(Vec3 point) const;
  std::optional<double> LeavesVolumes(const Vec3& from, const Vec3& to) const;
  Vec3 FromLevel(const Vec3& point) const {
    return axes_ ? axes_->ToLocal(point + place_) : point + place_;
  }
  Vec3 InLevel(const Vec3& point) const { return (axes_ ? axes_->ToWorld(point) : point) - place_; }

  const Level* level_;
  Vec3 place_;
  Stops stops_ = Stops::kBoth;
  std::optional<LocalAxes> axes_;  // of all points and boxes; empty for the world's
  std::vector<Box> boxes_;
};

}  // namespace camdirector
