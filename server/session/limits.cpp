#include "session/limits.h"

#include <algorithm>

#include "session/refusal.h"

namespace camdirector {

Limits NoLimits() {
  Limits limits;
  for (const LimitFlag& limit : kLimitFlags) limits.*limit.value = SIZE_MAX;
  return limits;
}

std::string_view FlagOf(size_t Limits::* limit) {
  return std::ranges::find(kLimitFlags, limit, &LimitFlag::value)->flag;
}

void CheckLimit(const Limits& limits, size_t Limits::* limit, size_t amount,
                std::string_view what) {
  if (amount <= limits.*limit) return;
  const bool passes = limit == &Limits::connections || limit == &Limits::sessions ||
                      limit == &Limits::segment_series;
  throw Refusal(passes ? v1::CODE_BUSY : v1::CODE_LIMIT,
                "{} {} is more than the {} allowed; raise {}", amount, what, limits.*limit,
                FlagOf(limit));
}

}  // namespace camdirector
