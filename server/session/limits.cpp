#include "session/limits.h"

#include <algorithm>

#include "session/refusal.h"

namespace camdirector {

void CheckLimit(const Limits& limits, size_t Limits::* limit, size_t amount,
                std::string_view what) {
  if (amount <= limits.*limit) return;
  throw Refusal(v1::CODE_LIMIT, "{} {} is more than the {} allowed; raise {}", amount, what,
                limits.*limit, std::ranges::find(kLimitFlags, limit, &LimitFlag::value)->flag);
}

}  // namespace camdirector
