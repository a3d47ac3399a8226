#include "net/rate_limiter.h"

#include <gtest/gtest.h>

namespace camdirector {
namespace {

TEST(RateLimiter, AllowsOneSecondsWorthAtOnceAndCountsEachKibibyte) {
  const WallTime now = WallTime{} + std::chrono::hours(1);
  RateLimiter limiter;
  limiter.Charge(9 << 10, 100, now);
  for (int i = 0; i < 90; ++i) limiter.Charge(1023, 100, now);
  EXPECT_LE(limiter.next_read(), now);
  limiter.Charge(0, 100, now);
  EXPECT_NEAR(Seconds(limiter.next_read() - now).count(), 0.01, 1e-6);
}

}  // namespace
}  // namespace camdirector
