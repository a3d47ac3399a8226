#pragma once

#include <algorithm>
#include <optional>

#include "host/common/wall_time.h"

namespace camdirector {

/// The least value seen in the last one to two seconds of observations. `GameClock` and `OwnClock`
/// use it to find the arrival that the network held up least.
class LowerEnvelope {
 public:
  void Observe(Seconds value, WallTime now) {
    if (!current_ || now - started_ > std::chrono::seconds(1)) {
      previous_ = current_.value_or(value);
      current_ = value;
      started_ = now;
    }
    current_ = std::min(*current_, value);
  }

  std::optional<Seconds> value() const {
    return current_ ? std::optional(std::min(*current_, previous_)) : std::nullopt;
  }

 private:
  std::optional<Seconds> current_;
  Seconds previous_{0};
  WallTime started_;
};

}  // namespace camdirector
