#pragma once

#include <cstdint>
#include <optional>

#include "math/game_time.h"
#include "math/rotation.h"
#include "rigs/shot.h"

namespace camdirector {

/// What a person asks of a camera on one tick.
struct Steering {
  double look_x = 0;            // -1 to 1; positive turns right
  double look_y = 0;            // -1 to 1; positive looks up
  Vec3 move{0};                 // -1 to 1 each: right, up, forward
  double zoom = 0;              // -1 to 1; positive moves in
  YawPitch turn;                // applied once
  std::optional<double> yaw;    // degrees; turn to this heading
  std::optional<double> pitch;  // degrees; tilt to this pitch
  uint64_t number = 0;          // echoed in frames

  bool Turns() const { return look_x != 0 || look_y != 0 || turn != YawPitch{} || yaw || pitch; }
};

/// Holds live input between ticks: sticks last until they lapse, and turns add up until used.
class SteeringLatch {
 public:
  void Put(const Steering& input);
  Steering Take(Seconds tick_length);

  void SaveOrRestore(auto& state) { state(held_, age_); }

 private:
  Steering held_;
  Micros age_{0};
};

struct YawRange {
  double min = 0;  // degrees
  double max = 0;  // degrees

  /// The same heading, as near the middle of the range as whole turns bring it.
  double Unwrap(double yaw) const {
    const double middle = (min + max) / 2;
    return yaw >= min && yaw <= max ? yaw : middle + ShortTurn(middle, yaw);
  }
};

/// A heading and a pitch that a person steers, and that ease to where they are wanted. Headings
/// are unwrapped, so that a fast turn under heavy smoothing never reverses.
class SteeredAngles {
 public:
  struct Feel {
    double turn_rate = 0;  // degrees/s at full stick
    PitchRange pitch_range;
    Seconds half_life{0};
    std::optional<YawRange> yaw_range;

    /// For `Shot::turn_range`. A client does not know a yaw limit, and would turn past it.
    std::optional<PitchRange> Predictable(const PitchRange& range) const {
      return yaw_range ? std::nullopt : std::optional(range);
    }
  };

  explicit SteeredAngles(YawPitch start) : wanted_(start), current_(start) {}

  /// Turns to whichever angle a change of settings changed.
  void Retune(YawPitch before, YawPitch after);

  /// Moves the wanted angles a share of the way to a goal.
  void Approach(YawPitch goal, double share) {
    wanted_.yaw += ShortTurn(wanted_.yaw, goal.yaw) * share;
    wanted_.pitch += (goal.pitch - wanted_.pitch) * share;
  }

  /// `fresh` jumps to the wanted angles.
  YawPitch Update(const Steering& input, const Feel& feel, Seconds elapsed, bool fresh);

  void SaveOrRestore(auto& state) { state(wanted_, current_); }

 private:
  void WantYaw(double yaw) { wanted_.yaw = current_.yaw + ShortTurn(current_.yaw, yaw); }

  YawPitch wanted_;
  YawPitch current_;
};

}  // namespace camdirector
