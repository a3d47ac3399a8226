#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct BearingSettings {
  bool up_from_subject = false;
  Seconds up_half_life{0};
  bool heading_from_travel = false;

  bool any() const { return up_from_subject || heading_from_travel; }
};

/// Works out which way a subject faces and which way is up for it, where those are not simply its
/// rotation and the world's up. `Camera` then has its rig film in axes that turn with the subject.
class Bearings {
 public:
  /// `context` is in the world's axes, and has a target.
  void Update(const BearingSettings& settings, const RigContext& context);

  /// The subject's rotation in the world, as the rig is to take it.
  const Quat& facing() const { return facing_; }
  /// Whether that comes from its path.
  bool faces_travel() const { return faces_travel_; }

  /// Their up eases after the subject's, and they never twist about it. The subject's path lies
  /// flat in them, as if its loop or planet were unrolled, so no damping lags off the surface.
  const LocalAxes& axes() const { return axes_; }

  /// Rolls a shot in the world's axes about the line to its pivot, until the subject is upright.
  /// It keeps the subject in that share of the frame.
  void RollUpright(Shot& shot, double safe_area, bool fresh);

  void SaveOrRestore(auto& state) {
    state(life_, faces_travel_, facing_, tail_, eased_up_, axes_, picture_up_);
  }

 private:
  void Start(const BearingSettings& settings, const RigContext& context, const Quat& rotation);
  void FollowTravel(const BearingSettings& settings, const RigContext& context, const Vec3& origin);
  void FollowUp(const BearingSettings& settings, Seconds elapsed, const Vec3& origin);

  /// Turns `facing_` towards a direction, by at most `degrees`.
  void Face(const Vec3& way, double degrees);

  uint32_t life_ = 0;  // of the subject
  bool faces_travel_ = false;
  Quat facing_ = kIdentity;
  Vec3 tail_{0};  // dragged behind the subject like a trailer; the way from it is the heading
  Vec3 eased_up_ = kUp;
  LocalAxes axes_;
  Vec3 picture_up_ = kUp;  // as `RollUpright` last left it
};

}  // namespace camdirector
