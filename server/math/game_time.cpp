#include "math/game_time.h"

namespace camdirector {
namespace {

constexpr int64_t kMicrosPerSecond = 1'000'000;

int64_t DivideDown(int64_t value, int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace

Micros TimeOfStep(int64_t step, int tick_rate) {
  return Micros(DivideDown(step * kMicrosPerSecond + tick_rate / 2, tick_rate));
}

int64_t FirstStepFrom(Micros time, int tick_rate) {
  const int64_t step = DivideDown(time.count() * tick_rate, kMicrosPerSecond);
  return TimeOfStep(step, tick_rate) >= time ? step : step + 1;
}

}  // namespace camdirector
