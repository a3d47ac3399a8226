#pragma once

namespace camdirector {

/// The greatest share from 0 to 1 for which a test holds, where it holds at 0 and fails at 1.
template <typename Test>
double GreatestShare(const Test& holds, int halvings = 20) {
  double share = 0;
  double too_much = 1;
  for (int halving = 0; halving < halvings; ++halving) {
    const double middle = (share + too_much) / 2;
    (holds(middle) ? share : too_much) = middle;
  }
  return share;
}

}  // namespace camdirector
