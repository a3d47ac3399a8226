#pragma once

#include <cstdint>

namespace camdirector {

/// A node that takes a session over starts its ticks at the next multiple of this.
inline constexpr uint64_t kTicksOfAnOwner = uint64_t{1} << 32U;

/// Where a session's counts start.
struct Numbering {
  uint32_t epoch = 1;
  uint64_t tick = 0;
  uint32_t shot = 0;
};

}  // namespace camdirector
