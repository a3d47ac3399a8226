#pragma once

#include <optional>

#include "world/motion_guess.h"
#include "world/noise_filter.h"
#include "world/track.h"

namespace camdirector {

/// The most of the delay that cameras look into, to learn that a position was wrong.
inline constexpr Micros kMendingTime = std::chrono::milliseconds(500);

/// What a sender says of one step.
enum class Jump : uint8_t {
  kUnsaid,   // it may have been a teleport
  kNone,     // it was no teleport
  kGuessed,  // it looked like a teleport to the sender
  kCertain,  // it was a teleport
};

/// Takes one entity's positions as they come, and finds what is wrong with them: values that are
/// repeated between real updates, false samples, and noise. It also guesses teleports and a facing.
/// `LiveEntities` writes its findings to the entity's `Track`.
class MotionMender {
 public:
  struct Findings {
    bool teleported = false;
    std::optional<Between> false_samples;          // the entity was never at those
    std::optional<Between> stale_samples;          // it was on its way through those
    std::optional<Between> earlier_stale_samples;  // which only this step has given away
    std::optional<Vec3> steadied;
    std::optional<Quat> facing;  // empty until it has moved
  };

  /// The entity is known not to have been reported elsewhere before `at_rest_until`.
  Findings Step(Micros time, const Vec3& position, Jump jump, Micros at_rest_until);

  /// Samples after this time may yet be refuted, given that all up to `now` have come.
  Micros DoubtedAfter(Micros now) const;

  void SaveOrRestore(auto& state) { state(motion_, excursion_); }

 private:
  /// All that a false sample must leave no mark on.
  struct Motion {
    Vec3 position{0};
    Micros reported{0};  // the time of the last sample
    Micros changed{0};   // the time of the first sample with that position
    Vec3 velocity{0};    // m/s, on the way to that position
    bool has_moved = false;

    std::optional<Between> last_hold;  // if the last step came after a short run of repeats
    bool last_hold_is_real = false;    // it ended in a teleport, or has been refuted already
    Micros update_interval{0};         // of a source that repeats its values, or else 0

    TeleportGuess teleports;
    NoiseFilter noise;
    FacingGuess facing;

    void Advance(Micros time, const Vec3& to, Jump jump, Micros at_rest_until, Findings& findings);

    /// How far a position at a time is from where this motion could have led, in metres.
    double MissOf(Micros time, const Vec3& place) const;
  };

  /// A jump that may yet be undone.
  struct Excursion {
    Motion before;
    Micros start;
    double miss;  // m, of its newest sample
  };

  /// Restores the motion from before an excursion if this position ends it, and says whether it
  /// did.
  bool Returns(Micros time, const Vec3& position, Jump jump);

  std::optional<Motion> motion_;
  std::optional<Excursion> excursion_;
};

}  // namespace camdirector
