#include "math/damping.h"

#include <gtest/gtest.h>

namespace camdirector {
namespace {

TEST(Damping, HalvesAGapInAHalfLifeAtAnyTickRate) {
  for (const int rate : {10, 60, 240}) {
    double value = 0;
    for (int i = 0; i < rate / 2; ++i) value = Ease(value, 8.0, Seconds(0.5), Seconds(1.0 / rate));
    EXPECT_NEAR(value, 4, 1e-9);
  }
}

TEST(Damping, SmoothDampStopsAtItsGoalInsteadOfPassingIt) {
  SmoothDamped<double> spring{.value = 0, .velocity = 1000};
  spring.Follow(1, Seconds(0.2), Seconds(0.02));
  EXPECT_EQ(spring.value, 1);
  EXPECT_EQ(spring.velocity, 0);
}

}  // namespace
}  // namespace camdirector
