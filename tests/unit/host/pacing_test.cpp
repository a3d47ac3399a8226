#include <random>

#include "support/simulated_room.h"

namespace camdirector {
namespace {

double TimeOf(const SimulatedClient::Heard& heard) {
  return static_cast<double>(heard.message.frame().time_us()) / 1e6;
}

std::vector<SimulatedClient::Heard> FramesWithJitter(double jitter) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollow);
  std::mt19937 random(241);
  for (int i = 0; i <= 100; ++i) {
    room.WaitUntil(1 + i * 0.05 + std::uniform_real_distribution(-jitter, jitter)(random));
    room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i * 0.5, 0, 0)}}));
  }
  room.Send(game, "end {}");
  room.Wait(1);
  return watcher->Frames();
}

TEST(Pacing, ArrivalJitterChangesNoPoseAndBarelyDisturbsTheTick) {
  const auto steady = FramesWithJitter(0);
  const auto jittery = FramesWithJitter(0.015);
  ASSERT_EQ(jittery.size(), 301U);
  for (size_t i = 60; i < jittery.size(); ++i) {
    const v1::Frame& frame = jittery[i].message.frame();
    ASSERT_EQ(frame.SerializeAsString(), steady.at(i).message.frame().SerializeAsString());
    EXPECT_NEAR((frame.position().x() - jittery[i - 1].message.frame().position().x()) * 60, 10,
                0.01);
    EXPECT_NEAR(jittery[i].at - jittery[i - 1].at, 1.0 / 60, 0.006);
    EXPECT_NEAR(steady[i].at - 1 - TimeOf(steady[i]), 0.075, 0.001) << "1.5 snapshot intervals";
  }
}

TEST(Pacing, AbsorbsDriftWithoutGoingStaleOrFallingBehind) {
  for (const double rate : {0.99, 1.01}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher();
    const ClientPtr game = room.Publisher("tick_rate = 20\n" + kFollow);
    for (int i = 0; i <= 1200; ++i) {
      room.WaitUntil(i * 0.05 / rate);
      room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i, 0, 0)}}));
    }
    EXPECT_EQ(watcher->LiveFrames().size(), watcher->Frames().size());
    EXPECT_GT(TimeOf(watcher->Frames().back()), 59.85);
  }
}

TEST(Pacing, GoesStaleAfter250MsAndThenCatchesUpWithNoStepMissed) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollow);
  room.Stream(game, 0, 1);
  room.Wait(0.25);
  EXPECT_EQ(watcher->last_frame().state(), v1::FRAME_STATE_LIVE);
  room.Wait(0.75);
  EXPECT_EQ(watcher->last_frame().state(), v1::FRAME_STATE_STALE);
  EXPECT_NEAR(watcher->Frames().size() - watcher->LiveFrames().size(), 43, 2);
  for (int i = 20; i < 40; ++i)
    room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i * 0.5, 0, 0)}}));
  room.Stream(game, 2, 8);
  const auto live = watcher->LiveFrames();
  EXPECT_NEAR(live.back().at - TimeOf(live.back()), 0.075, 0.01);
  EXPECT_NEAR(TimeOf(live.back()), static_cast<double>(live.size() - 1) / 60, 1e-6);
}

TEST(Pacing, ANetworkStallInsideTheDelayLeavesNoMark) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 5\n" + kFollow);
  room.Stream(game, 0, 6);
  room.Wait(3);
  for (int i = 120; i < 180; ++i) {
    room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i * 0.5, 0, 0)}}));
  }
  room.Stream(game, 9, 16);
  for (const auto& heard : watcher->Frames()) ASSERT_NEAR(heard.at - TimeOf(heard), 5.075, 0.005);
}

TEST(Pacing, AFreezeOfTheGameItselfDoesNotEatIntoTheDelay) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 5\n" + kFollow);
  const ClientPtr peer = room.Join("role: ROLE_PEER own_clock: true");
  for (int i = 0; i < 240; ++i) {
    room.WaitUntil(i * 0.0501);
    const double time = (i < 40 ? i : i - 60) * 0.05;
    if (i < 40 || i >= 100) room.Send(game, SnapshotMessage(time, {{1, At(time, 0, 0)}}));
    room.Send(peer, SnapshotMessage(i * 0.05, {}));
  }
  ASSERT_GT(watcher->LiveFrames().size(), 200U);
  for (const auto& heard : watcher->LiveFrames()) {
    const double happened = TimeOf(heard) + (TimeOf(heard) > 1.951 ? 3 : 0);
    ASSERT_GE(heard.at - happened, 5);
  }
}

TEST(Pacing, APauseComesToAirAfterTheDelayAndLastsAsLong) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 4\n" + kFollow);
  room.Stream(game, 0, 1);
  room.Send(game, "pause {}");
  room.Wait(2);
  room.Send(game, "resume {}");
  room.Stream(game, 1, 7);
  std::vector<double> paused;
  uint64_t tick = 0;
  for (const auto& heard : watcher->Frames()) {
    ASSERT_EQ(heard.message.frame().tick(), tick++);
    ASSERT_NE(heard.message.frame().state(), v1::FRAME_STATE_STALE);
    if (heard.message.frame().state() == v1::FRAME_STATE_PAUSED) paused.push_back(heard.at);
  }
  EXPECT_NEAR(paused.front(), 5.04, 0.05);
  EXPECT_NEAR(paused.back() - paused.front(), 2, 0.05);
  EXPECT_EQ(watcher->Cuts(), 0);
}

TEST(Pacing, ALongerDelayHoldsAndAShorterOneCutsForward) {
  for (const std::string key : {"delay", "public_delay"}) {
    SimulatedRoom room;
    const auto config = [&](int seconds) {
      return fmt::format("{} = {}\n{}", key, seconds, kFollow);
    };
    const ClientPtr watcher = room.Watcher();
    const ClientPtr game = room.Publisher(config(2));
    room.Stream(game, 0, 3);
    room.Send(game, fmt::format("set_config {{ toml: {:?} }}", config(4)));
    room.Stream(game, 3, 7);
    auto live = watcher->LiveFrames();
    EXPECT_NEAR(live.back().at - TimeOf(live.back()), 4.075, 0.01) << key;
    EXPECT_NEAR(TimeOf(live.back()), static_cast<double>(live.size() - 1) / 60, 1e-6) << key;
    EXPECT_EQ(watcher->Cuts(), 0);

    room.Send(game, fmt::format("set_config {{ toml: {:?} }}", config(1)));
    room.Stream(game, 7, 8);
    const size_t before = live.size();
    live = watcher->LiveFrames();
    EXPECT_NEAR(live.back().at - TimeOf(live.back()), 1.075, 0.01) << key;
    EXPECT_NEAR(live.size() - before, 60, 3) << key;
    EXPECT_EQ(watcher->Cuts(), 1) << key;
  }
}

TEST(Pacing, SpeedScalesTheTickAndTheDelay) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 2\n" + kFollow, "speed: 4");
  for (int i = 0; i <= 100; ++i) {
    room.WaitUntil(i * 0.05 / 4);
    room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i, 0, 0)}}));
  }
  EXPECT_NEAR(TimeOf(watcher->Frames().back()), 5 - 2.075, 0.02);
}

}  // namespace
}  // namespace camdirector
