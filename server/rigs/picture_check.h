#pragma once

#include <array>
#include <bitset>

#include "rigs/rig.h"

namespace camdirector {

/// What can be wrong with a camera's picture.
enum class PictureFault : uint8_t { kOutsideLevel, kUnderFloor, kPastClip, kOutOfFrame };

inline constexpr size_t kPictureFaults = 4;

/// Notices what has been wrong with a camera's picture for long enough that it is no passing
/// moment.
class PictureCheck {
 public:
  struct Subject {
    const Target* one = nullptr;              // if the camera films one
    std::span<const Ball> members;            // if it films several
    const LocalAxes* members_axes = nullptr;  // null for the world's
    bool may_leave_level = false;             // the camera has been told to ignore walls
    bool stays_above = false;  // the camera hangs from a subject whose up is the world's
  };

  /// Takes each tick that is filmed, in the world's axes.
  void Update(const Shot& shot, const Subject& subject, const RigContext& context);

  /// One bit for each `PictureFault`.
  uint8_t faults() const;

  void SaveOrRestore(auto& state) { state(unchecked_, wrong_for_, ground_, on_ground_); }

 private:
  using Faults = std::bitset<kPictureFaults>;

  Faults FaultsOfOne(const Shot& shot, const Subject& subject, const RigContext& context);

  Seconds unchecked_{0};
  std::array<double, kPictureFaults> wrong_for_{};  // s; it runs down while the picture is right
  double ground_ = 0;                               // m; the height at which the subject has been
  Seconds on_ground_{0};
};

}  // namespace camdirector
