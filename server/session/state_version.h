#pragma once

#include <cstdint>

namespace camdirector {

/// A digest of the sources that give saved state its meaning. State with another is not read.
uint64_t StateVersion();

}  // namespace camdirector
