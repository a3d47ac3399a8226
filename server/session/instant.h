#pragma once

#include <compare>

#include "math/game_time.h"

namespace camdirector {

/// A place in a session's game time, ordered across epochs. Replays, recordings and the cluster
/// compare times with it.
struct Instant {
  uint32_t epoch = 0;
  Micros time{0};

  auto operator<=>(const Instant&) const = default;
};

}  // namespace camdirector
