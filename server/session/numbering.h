#pragma once

#include <cstdint>

namespace camdirector {

/// Where a session's counts start.
struct Numbering {
  uint32_t epoch = 1;
  uint64_t tick = 0;
  uint32_t shot = 0;
};

}  // namespace camdirector
