#pragma once

#include <random>

#include "director/camera_bank.h"
#include "director/editor.h"
#include "director/plan.h"
#include "director/scout.h"
#include "director/shares.h"

namespace camdirector {

/// With less, plans must come twice as often, and subjects may outrun a free place.
inline constexpr Micros kAmpleForesight = std::chrono::seconds(3);

/// One round of planning. Its work comes in pieces of a like size, so that ticks can share it.
class Planning {
 public:
  /// To be restored.
  Planning() = default;

  /// `earlier` is the last plan, from the shot that will be on air as the scene starts. `scouts` is
  /// how many free places to look for. `own` is where the director's own camera is.
  Planning(Scene scene, std::span<const PlannedShot> earlier, const CameraBank& bank,
           const Obstacles& walls, const Pose& own, const DirectorSettings& settings, Shares shares,
           int scouts);

  /// Works until a share of the pieces, from 0 to 1, is done.
  void Advance(double share, const Obstacles& walls, const PlayArea& area,
               const DirectorSettings& settings, std::mt19937& random);

  /// Empty if there is nowhere to film from. A shot that goes on from the one on air starts at the
  /// least time.
  std::vector<PlannedShot> Finish(std::optional<OnAir> on_air, bool holds,
                                  const DirectorSettings& settings) const;

  Micros start() const { return scene_.start; }

  void SaveOrRestore(auto& state) {
    state(scene_, shares_, booked_, known_, pieces_, done_, coverages_);
  }

 private:
  std::optional<Setup> SetupOf(const CameraHandle& camera, const CameraBank& bank) const;
  void AddRides(Ride ride, const PlannedShot* on_air, const Vec3& own_place,
                const DirectorSettings& settings);
  void AddHandOvers(const PlannedShot& on_air, const Obstacles& walls, const Pose& own,
                    const DirectorSettings& settings);

  Scene scene_;
  Shares shares_;
  std::vector<Booking> booked_;
  std::vector<Setup> known_;  // to be judged before any is scouted
  size_t pieces_ = 0;
  size_t done_ = 0;
  std::vector<Coverage> coverages_;
};

}  // namespace camdirector
