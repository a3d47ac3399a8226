#pragma once

#include <cstdint>
#include <span>

namespace camdirector::client {

/// What one subscription asks for, as in `Extras`.
struct Pace {
  double max_rate = 0;
  double batch = 0;
  double data_interval = 0;  // s; as `GameDataQueue::interval`
};

/// How far apart a connection's frames come, in ticks.
struct Cadence {
  uint64_t stride = 1;  // between the frames of its slowest feed, or between its game data
  uint64_t batch = 1;   // between writes

  bool operator==(const Cadence&) const = default;

  bool is_sparse() const { return stride > 1 || batch > 1; }

  /// The most ticks that it adds between the newest frame and the one that is drawn.
  uint64_t lag() const { return is_sparse() ? 2 * (stride + batch) : 0; }
};

/// By the server's rules. `ticks_per_second` is of real time.
Cadence CadenceOf(std::span<const Pace> paces, double tick_rate, double ticks_per_second);

}  // namespace camdirector::client
