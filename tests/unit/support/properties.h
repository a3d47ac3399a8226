#pragma once

#include <rapidcheck.h>

#include <cstdlib>

namespace camdirector {

/// Checks a property with a fixed seed, unless RC_PARAMS gives another.
template <typename Property>
bool HoldsWhenSeeded(const Property& property) {
  setenv("RC_PARAMS", "seed=7710 max_success=100 noshrink=1", 0);
  return rc::check(property);
}

}  // namespace camdirector
