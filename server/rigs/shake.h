#pragma once

#include <string>
#include <vector>

#include "rigs/rig.h"

namespace camdirector {

struct ShakeSettings {
  struct Impulse {
    std::string kind;  // empty for every event
    double amplitude;  // degrees, for an event at the camera
    double range;      // m at which it has faded to nothing
    double frequency;  // Hz
    Seconds half_life;
  };

  double amplitude;  // degrees
  double frequency;  // Hz
  uint32_t seed;
  std::vector<Impulse> impulses;
};

/// Hand-held noise, and jolts from events. It only turns, so it cannot push a camera into a wall.
class Shake {
 public:
  /// Yaw, pitch and roll to add, in degrees.
  Vec3 Turn(const ShakeSettings& settings, const RigContext& context,
            std::span<const GameEvent> events, const Vec3& position);

  void SaveOrRestore(auto& state) { state(jolts_); }

 private:
  struct Jolt {
    Micros start;
    double amplitude;  // degrees
    double frequency;  // Hz
    Seconds half_life;

    double AmplitudeAt(Micros now) const {
      return amplitude * std::exp2((start - now) / half_life);
    }
  };

  void Feel(const ShakeSettings::Impulse& impulse, double distance, Micros now);

  std::vector<Jolt> jolts_;
};

}  // namespace camdirector
