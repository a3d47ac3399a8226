#pragma once

#include <cstdint>
#include <optional>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

/// Finds the noise in a tracker's positions, and holds still what only seems to move. It looks at
/// the past alone, and leaves clean data exactly as it is.
///
/// Noise shows as a sideways kick that changes sides on most steps. No real motion does that.
class NoiseFilter {
 public:
  /// Takes a position that differs from the last by `step`.
  void Step(const Vec3& position, const Vec3& step, Seconds elapsed);

  /// After a teleport. The tracker stays as noisy as it was.
  void Restart();

  /// m. The usual size of a kick, or 0 for clean data.
  double noise() const;

  /// Empty while the position needs no mending.
  const std::optional<Vec3>& steadied() const { return steadied_; }

  void SaveOrRestore(auto& state) {
    state(last_step_, last_elapsed_, last_kick_, kick_size_, changed_sides_, turned_back_, steps_,
          noisy_, slack_, steadied_);
  }

 private:
  void Measure(const Vec3& step, Seconds elapsed);

  Vec3 last_step_{0};  // m, level
  Seconds last_elapsed_{0};
  Vec3 last_kick_{0};     // m, level
  double kick_size_ = 0;  // m, a running mean

  // One bit for each of the last steps.
  uint16_t changed_sides_ = 0;
  uint16_t turned_back_ = 0;
  int steps_ = 0;  // how many of those bits are in use

  bool noisy_ = false;
  double slack_ = 0;  // m that a position may stray before `steadied_` is dragged after it
  std::optional<Vec3> steadied_;
};

}  // namespace camdirector
