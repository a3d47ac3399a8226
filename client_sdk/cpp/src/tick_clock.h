#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace camdirector::client {

/// Follows the server's ticks from their arrival times, a little behind, and never backwards.
class TickClock {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `rate` is in ticks a real second, or 0 if the session is unpaced.
  void Observe(uint64_t tick, double rate, Time arrival);

  /// The tick to draw, with its fraction.
  double Read(Time now);

 private:
  double rate_ = 0;
  uint64_t newest_ = 0;
  std::optional<double> offset_;  // s: when tick 0 would have been drawn
  double wanted_offset_ = 0;
  double last_read_ = 0;
};

}  // namespace camdirector::client
