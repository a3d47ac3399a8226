#include "support/random_show.h"

#include <gtest/gtest.h>

#include <random>

namespace camdirector {
namespace {

TEST(RandomShow, NoCommandAtAnyTickStopsASessionOrChangesWhatItsLogGives) {
  RandomShowCounts all;
  for (uint32_t seed = 1; seed <= 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const RandomShowCounts one =
        RunRandomShow([&](int count) { return static_cast<int>(random() % count); }, 120);
    for (const auto count : {&RandomShowCounts::ticks, &RandomShowCounts::accepted,
                             &RandomShowCounts::edits_on_a_cut, &RandomShowCounts::replay_ticks,
                             &RandomShowCounts::blend_ticks, &RandomShowCounts::hand_overs})
      all.*count += one.*count;
  }
  // The shows did reach what they are for.
  EXPECT_GT(all.ticks, 4000);
  EXPECT_GT(all.accepted, 100);
  EXPECT_GT(all.edits_on_a_cut, 10);
  EXPECT_GT(all.replay_ticks, 100);
  EXPECT_GT(all.blend_ticks, 100);
  EXPECT_GT(all.hand_overs, 20);
}

}  // namespace
}  // namespace camdirector
