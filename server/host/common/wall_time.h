#pragma once

#include <chrono>

#include "math/game_time.h"

namespace camdirector {

// The monotonic real time in which the host, cluster and net layers schedule their work.

using WallClock = std::chrono::steady_clock;
using WallTime = WallClock::time_point;

inline constexpr WallTime kNever = WallTime::max();

/// How many times faster than the game a session plays to catch up, after it has moved to another
/// server.
inline constexpr double kCatchUpSpeed = 4;

inline WallTime After(WallTime time, Seconds wait) {
  return time + std::chrono::ceil<WallClock::duration>(wait);
}

}  // namespace camdirector
