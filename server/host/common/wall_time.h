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

/// Converts between this process's clock and µs since 1970, for times that outlast the process.
class UnixClock {
 public:
  int64_t UnixOf(WallTime time) const {
    return (std::chrono::floor<Micros>(time.time_since_epoch()) + offset_).count();
  }
  WallTime WallOf(int64_t unix_us) const { return WallTime(Micros(unix_us) - offset_); }

 private:
  Micros offset_ = std::chrono::floor<Micros>(std::chrono::system_clock::now().time_since_epoch() -
                                              WallClock::now().time_since_epoch());
};

}  // namespace camdirector
