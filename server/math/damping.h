#pragma once

#include <cmath>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

/// The share of a gap that closes in `elapsed`. A half-life of 0 is immediate.
inline double EaseShare(Seconds half_life, Seconds elapsed) {
  return half_life.count() > 0 ? 1 - std::exp2(-elapsed / half_life) : 1;
}

template <typename T>
T Ease(const T& value, const T& goal, Seconds half_life, Seconds elapsed) {
  return value + (goal - value) * EaseShare(half_life, elapsed);
}

/// A critically damped spring that never passes its goal; it matches Unity's SmoothDamp.
template <typename T>
struct SmoothDamped {
  T value{0};
  T velocity{0};

  /// Never faster than `most_speed`, in the value's units a second.
  void Follow(const T& goal, Seconds smooth_time, Seconds elapsed, double most_speed) {
    const T before = value;
    Follow(goal, smooth_time, elapsed);
    const double step = glm::length(value - before);
    const double most = most_speed * elapsed.count();
    if (step <= most) return;
    velocity = (value - before) * (most_speed / step);
    value = before + velocity * elapsed.count();
  }

  void Follow(const T& goal, Seconds smooth_time, Seconds elapsed) {
    // Below this the spring's rate overflows, and it is immediate anyway.
    if (smooth_time < Micros(1)) {
      *this = {goal};
      return;
    }
    const double rate = 2 / smooth_time.count();
    const double z = rate * elapsed.count();
    const double decay = 1 / (1 + z + 0.48 * z * z + 0.235 * z * z * z);
    const T gap = value - goal;
    const T push = (velocity + rate * gap) * elapsed.count();
    velocity = (velocity - rate * push) * decay;
    value = goal + (gap + push) * decay;
    if (glm::dot(-gap, value - goal) > 0) *this = {goal};
  }
};

}  // namespace camdirector
