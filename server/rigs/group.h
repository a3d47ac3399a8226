#pragma once

#include "math/damping.h"
#include "rigs/foresight.h"
#include "rigs/member_rules.h"
#include "rigs/rig.h"

namespace camdirector {

struct GroupSettings {
  struct Range {
    double min;
    double max;
  };

  YawPitch angles;
  double height;      // m; of the point that it looks at
  bool track_height;  // `height` is above the members' centre
  bool centre_on_bounds;
  bool keep_in_frame;
  double edge_buffer;   // m round the outermost member
  Seconds smooth_time;  // of the pivot and the size
  Range size;           // m; half the frame's height at the pivot
  Range distance;       // m behind the pivot. It dollies within this, and zooms beyond
  Range fov;            // degrees
  MemberRules members;
};

/// Keeps all targets in frame from a fixed direction.
class GroupRig final : public RigWith<GroupSettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return Films::kAll; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;
  Ensemble ensemble() const override;

 private:
  /// The group at one gate of a plan.
  struct Foreseen {
    Vec3 centre{0};
    std::vector<Ball> members;  // at least the outermost
  };

  /// Fills `members_`, and returns the point to look at.
  Vec3 Muster(const RigContext& context);
  void Plan(const RigContext& context, double most_size);
  std::vector<Foreseen> Foresee(const RigContext& context);

  /// Adds the places in `members_` of those that can decide the size of the frame.
  void AddOutermost(const Lens& lens, std::vector<size_t>& places) const;
  void Fade(std::span<const Target> targets, const Vec3& mean);
  Vec3 MiddleOfBounds(const Vec3& near, const Quat& rotation) const;

  /// The least size at which `area` of the frame holds the members.
  double SizeToHold(const RigContext& context, const Vec3& pivot, double area) const;
  Shot ShotOf(const Vec3& pivot, double size, Lens lens) const;
  bool ArrivalIsOutOfFrame(const RigContext& context, const Shot& shot) const;

  std::vector<Ball> members_;  // in the order of the targets
  SmoothDamped<Vec3> pivot_;
  SmoothDamped<double> size_;
  CalmPoint planned_pivot_;
  CalmPath planned_size_;
};

}  // namespace camdirector
