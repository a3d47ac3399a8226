#include "cadence.h"

#include <algorithm>
#include <cmath>

namespace camdirector::client {
namespace {

constexpr double kMostBatch = 48;  // ticks

}  // namespace

Cadence CadenceOf(std::span<const Pace> paces, double tick_rate, double ticks_per_second) {
  double stride = 1;
  double batch = paces.empty() ? 1 : kMostBatch;
  for (const Pace& pace : paces) {
    if (pace.max_rate >= 1) stride = std::max(stride, std::ceil(tick_rate / pace.max_rate));
    // Data that falls between two ticks comes with the later one.
    if (pace.data_interval > 0)
      stride = std::max(stride, std::round(pace.data_interval * tick_rate) + 1);
    const double ticks = std::round(pace.batch * ticks_per_second);
    batch = std::min(batch, ticks > 1 ? ticks : 1);
  }
  return {static_cast<uint64_t>(stride), static_cast<uint64_t>(batch)};
}

}  // namespace camdirector::client
