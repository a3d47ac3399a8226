#include "math/game_time.h"

#include <gtest/gtest.h>

namespace camdirector {
namespace {

TEST(GameTime, StepsRoundToAMicrosecond) {
  EXPECT_EQ(TimeOfStep(1, 60).count(), 16'667);
  EXPECT_EQ(TimeOfStep(2, 60).count(), 33'333);
  EXPECT_EQ(TimeOfStep(-1, 60).count(), -16'667);
}

TEST(GameTime, FindsTheFirstStepAtOrAfterAnyTime) {
  for (const int rate : {1, 7, 60, 240}) {
    for (const int64_t base : {int64_t{-500}, int64_t{1'790'000'000} * rate}) {
      for (int64_t step = base; step < base + 1000; ++step) {
        ASSERT_EQ(FirstStepFrom(TimeOfStep(step, rate), rate), step);
        ASSERT_EQ(FirstStepFrom(TimeOfStep(step, rate) - Micros(1), rate), step);
        ASSERT_EQ(FirstStepFrom(TimeOfStep(step, rate) + Micros(1), rate), step + 1);
      }
    }
  }
}

}  // namespace
}  // namespace camdirector
