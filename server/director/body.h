#pragma once

#include "math/vector.h"

namespace camdirector {

/// A subject, as the director and `score` see it: an upright figure.
struct Body {
  Vec3 feet{0};
  double height = 0;  // m

  /// The point at a share of its height.
  Vec3 At(double share) const { return feet + kUp * (height * share); }
};

}  // namespace camdirector
