#pragma once

#include <chrono>

#include "math/game_time.h"

namespace camdirector {

using WallClock = std::chrono::steady_clock;
using WallTime = WallClock::time_point;

inline constexpr WallTime kNever = WallTime::max();

/// Times the game's speed, for play that fell behind while its session moved to another server.
inline constexpr double kCatchUpSpeed = 4;

inline WallTime After(WallTime time, Seconds wait) {
  return time + std::chrono::ceil<WallClock::duration>(wait);
}

}  // namespace camdirector
