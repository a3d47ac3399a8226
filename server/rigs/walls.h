#pragma once

#include "math/damping.h"
#include "rigs/rig.h"
#include "rigs/swing.h"

namespace camdirector {

struct WallSettings {
  bool keeps_sight;     // and does not only keep clear
  double radius;        // m
  double sight_height;  // m above the subject's feet
  double min_distance;  // m; with less room, it swings
  Seconds swing_time;
  Seconds hold;
  Seconds return_time;

  // These lengths were left as they suit a person.
  bool scales_radius = false;
  bool scales_sight_height = false;
  bool scales_min_distance = false;

  /// With those lengths in proportion to the subject's height, if it has one.
  WallSettings For(const RigContext& context) const;
};

/// Keeps a camera clear of walls. To keep sight, it hangs the camera on an arm from the subject,
/// which shortens at once, lengthens smoothly, and swings aside where it would get too short.
class Walls {
 public:
  /// False if the camera cannot get there from the tick before without passing through a wall.
  bool Apply(const WallSettings& settings, const RigContext& context, Rig::Mount mount, Shot& shot);

  void SaveOrRestore(auto& state) {
    state(last_axes_, last_position_, last_root_, rooted_on_, hidden_, swing_, planned_share_,
          share_, held_);
  }

 private:
  Vec3 SightPoint(const WallSettings& settings, const Obstacles& obstacles, const Vec3& feet) const;
  Vec3 RootOf(const WallSettings& settings, const RigContext& context, const Vec3& wanted);
  void PlanLength(const RigContext& context, const Arm& arm);
  double Extend(const WallSettings& settings, const RigContext& context, const Arm& arm,
                double room);
  bool KeepSight(const WallSettings& settings, const RigContext& context, bool swings, Shot& shot);

  void Carry(const LocalAxes& axes);

  LocalAxes last_axes_;  // of the next two
  std::optional<Vec3> last_position_;
  std::optional<Vec3> last_root_;
  EntityId rooted_on_ = 0;
  Seconds hidden_{0};  // for how long something thin has hidden the subject
  Swing swing_;
  CalmPath planned_share_;         // with foresight
  SmoothDamped<double> share_{1};  // of the arm's full length
  Seconds held_{0};                // since a wall last pressed on the arm
};

}  // namespace camdirector
