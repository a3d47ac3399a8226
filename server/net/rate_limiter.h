#pragma once

#include <algorithm>

#include "host/common/wall_time.h"

namespace camdirector {

/// Limits how fast a `Connection` reads its client's messages. It is a token bucket that holds one
/// second's worth, and can be overdrawn.
class RateLimiter {
 public:
  /// Counts a message, and one more for each KiB of it. `rate` is in messages a second.
  void Charge(size_t message_bytes, double rate, WallTime now) {
    const size_t cost = 1 + message_bytes / 1024;
    paid_until_ = std::max(paid_until_, now - std::chrono::seconds(1));
    paid_until_ +=
        std::chrono::floor<WallClock::duration>(Seconds(static_cast<double>(cost) / rate));
  }

  /// When the next read is allowed, which is in the future if the sender is over its rate.
  WallTime next_read() const { return paid_until_; }

 private:
  WallTime paid_until_ = WallTime::min();
};

}  // namespace camdirector
