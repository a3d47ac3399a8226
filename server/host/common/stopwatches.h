#pragma once

#include <functional>

#include "math/game_time.h"

namespace camdirector {

/// Clocks that measure what work costs. Only the difference of two readings means anything. By
/// default they stand still, so that on a simulated clock all work is free.
struct Stopwatches {
  std::function<Seconds()> wall = [] { return Seconds(0); };

  /// The time that the calling thread has had a core. It is slower to read, and blames nobody for
  /// a busy machine.
  std::function<Seconds()> cpu = [] { return Seconds(0); };

  static Stopwatches Real();
};

}  // namespace camdirector
