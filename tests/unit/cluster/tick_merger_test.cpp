#include "cluster/tick_merger.h"

#include <gmock/gmock.h>

namespace camdirector {
namespace {

using ::testing::ElementsAre;

class Screen final : public TickSink {
 public:
  void Air(uint64_t identity, uint64_t term, int time,
           v1::FrameState state = v1::FRAME_STATE_LIVE) {
    TickOutput tick{.epoch = 1, .time = Micros(time), .state = state, .pictures = {{}}};
    const auto config = std::make_shared<v1::SessionConfig>();
    config->set_tick_rate(1);
    tick.config = config;
    merger_.Show({identity, term, exact}, tick, Tier::kPublic, *this);
  }

  bool exact = false;
  std::vector<std::string> seen;

 private:
  void Show(Tier /*tier*/, const TickOutput& tick) override {
    seen.push_back(std::to_string(tick.time.count()) + (tick.pictures[0].cut ? " cut" : ""));
  }
  bool BackedUp(WallTime /*now*/) const override { return false; }

  TickMerger merger_;
};

TEST(TickMerger, ShowsEachInstantOnceAcrossAChangeOfOwnerWithNoCut) {
  Screen screen;
  screen.exact = true;
  for (const int time : {1, 2, 3}) screen.Air(7, 10, time);
  screen.Air(7, 20, 1, v1::FRAME_STATE_STALE);
  for (const int time : {2, 3, 4, 5}) screen.Air(7, 20, time);
  EXPECT_THAT(screen.seen, ElementsAre("1", "2", "3", "4", "5"));
}

TEST(TickMerger, CutsOnceIfTheNewOwnersCamerasHaveStartedAnew) {
  Screen screen;
  for (const int time : {1, 2, 3}) screen.Air(7, 10, time);
  screen.Air(7, 20, 1, v1::FRAME_STATE_STALE);
  for (const int time : {2, 3, 4, 5}) screen.Air(7, 20, time);
  EXPECT_THAT(screen.seen, ElementsAre("1", "2", "3", "4 cut", "5"));
}

TEST(TickMerger, KeepsAPausedSessionTicking) {
  Screen screen;
  screen.Air(7, 10, 3);
  for (int i = 0; i < 2; ++i) screen.Air(7, 20, 3, v1::FRAME_STATE_PAUSED);
  screen.Air(7, 20, 4);
  EXPECT_THAT(screen.seen, ElementsAre("3", "3 cut", "3", "4"));
}

TEST(TickMerger, ShowsThatTheGameHasNotComeBackAndRepeatsNoStepIfItDoes) {
  Screen screen;
  screen.Air(7, 10, 3);
  for (int i = 0; i < 4; ++i) screen.Air(7, 20, 2, v1::FRAME_STATE_STALE);
  for (const int time : {3, 4}) screen.Air(7, 20, time);
  EXPECT_THAT(screen.seen, ElementsAre("3", "2 cut", "2", "4"));
}

TEST(TickMerger, DropsNothingOfAnotherSession) {
  Screen screen;
  screen.Air(7, 10, 9);
  screen.Air(8, 20, 1);
  EXPECT_THAT(screen.seen, ElementsAre("9", "1 cut"));
}

}  // namespace
}  // namespace camdirector
