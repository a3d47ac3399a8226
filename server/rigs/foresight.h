#pragma once

#include <array>

#include "math/calm_path.h"
#include "rigs/rig.h"
#include "rigs/zoom.h"

namespace camdirector {

/// Says when a camera with foresight plans, and how far.
class PlanningBeat {
 public:
  /// Empty between plans. A plan for one subject stops where it teleports or leaves.
  std::optional<Outlook> Next(const RigContext& context, bool one_subject);

  void SaveOrRestore(auto& state) { state(last_); }

 private:
  std::optional<Micros> last_;
};

/// The calmest pan and tilt that hold a subject in the safe area, for a camera that stands.
class PlannedAim {
 public:
  /// `place` is where on screen the subject rests.
  void Apply(const RigContext& context, const Vec2& place, const Zoom& zoom, Shot& shot);

  void SaveOrRestore(auto& state) { state(yaw_, pitch_); }

 private:
  void Plan(const RigContext& context, const Vec2& place, const Zoom& zoom, Shot shot);

  CalmPath yaw_;  // unwrapped
  CalmPath pitch_;
};

/// A point that moves as calmly as it can while it stays near another.
class CalmPoint {
 public:
  /// `points` has one for each gate, and it stays within `reach` metres of them on each axis.
  void Plan(const Outlook& outlook, std::span<const Vec3> points, double reach);

  Vec3 At(Micros time) const { return {axes_[0].At(time), axes_[1].At(time), axes_[2].At(time)}; }
  Vec3 AtGate(size_t i) const {
    return {axes_[0].AtGate(i), axes_[1].AtGate(i), axes_[2].AtGate(i)};
  }

  void SaveOrRestore(auto& state) { state(axes_); }

 private:
  std::array<CalmPath, 3> axes_;
};

/// For a camera that moves: has its rig follow a calm point near the subject.
class PlannedSubject {
 public:
  /// The context's `slack`. `shot` shows how much room the frame has.
  Vec3 Slack(const RigContext& context, const Vec2& place, const Shot& shot);

  void SaveOrRestore(auto& state) { state(point_); }

 private:
  CalmPoint point_;
};

}  // namespace camdirector
