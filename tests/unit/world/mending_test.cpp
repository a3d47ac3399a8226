#include <random>

#include "support/properties.h"
#include "support/scenery.h"

namespace camdirector {
namespace {

using Path = std::function<Vec3(int sample, double seconds)>;

const std::string kRider = OneCamera("first_person.offset = [0, 0, 0]");

/// Sends positions with no rotations. Ticks run `lag` behind them, as they do under a real delay.
void Stream(Stage& stage, int rate, double seconds, double lag, const Path& path,
            int flagged = -1) {
  for (int i = 0; i <= seconds * rate; ++i) {
    const double time = InSeconds(TimeOfStep(i, rate));
    v1::LogEntry entry;
    entry.set_sender(Stage::kGame);
    v1::Snapshot& snapshot =
        *(*entry.mutable_message() = SnapshotMessage(time, {{1, {path(i, time)}}}))
             .mutable_snapshot();
    snapshot.clear_rotations();
    if (i == flagged) snapshot.add_teleported(1);
    stage.Log(entry);
    for (auto step = stage.session.upcoming().step;
         step && step->ready && InSeconds(step->time) <= time - lag;
         step = stage.session.upcoming().step)
      stage.Log(TickEntry(step));
  }
}

void ExpectToRide(const Stage& stage, const Vec3& velocity, double tolerance) {
  ASSERT_GT(stage.ticks.size(), 60U);
  EXPECT_EQ(stage.Cuts(), 0);
  for (const TickOutput& tick : stage.ticks) {
    // A first hold is known to be stale only once the second has ended.
    if (InSeconds(tick.time) < 0.5) continue;
    ASSERT_THAT(tick.Find("main")->shot.pose.position,
                IsNear(velocity * InSeconds(tick.time), tolerance))
        << InSeconds(tick.time);
  }
}

TEST(Mending, RepeatedValuesGiveSteadyMotionAtAnySpeedAndRate) {
  for (const double speed : {1.0, 8.0, 30.0, 75.0}) {
    for (const int repeats : {2, 3, 6, 15}) {
      SCOPED_TRACE(fmt::format("{} m/s, a new value in {}", speed, repeats));
      const Path held = [&](int i, double) { return Vec3(0, 0, speed * (i - i % repeats) / 60); };
      Stage delayed("delay = 0.5\n" + kRider);
      Stream(delayed, 60, 3, 0.5, held);
      ExpectToRide(delayed, {0, 0, speed}, 1e-3);
      Stage live(kRider);
      Stream(live, 60, 3, 0, held);
      EXPECT_EQ(live.Cuts(), 0);
    }
  }
}

TEST(Mending, ARealStopIsKept) {
  const auto stop_and_go = [](double t) {
    return Vec3(5 * (std::min(t, 1.0) + std::max(0.0, t - 1.3)), 0, 0);
  };
  Stage stage("delay = 1\n" + kRider);
  Stream(stage, 60, 3, 1, [&](int, double t) { return stop_and_go(t); });
  for (const TickOutput& tick : stage.ticks)
    ASSERT_THAT(tick.Find("main")->shot.pose.position,
                IsNear(stop_and_go(InSeconds(tick.time)), 1e-9));
}

TEST(Mending, FalseSamplesOfUpToATenthOfASecondLeaveNoMark) {
  for (const auto& [rate, count] : {std::pair(10, 1), {25, 1}, {25, 3}, {60, 6}, {120, 12}}) {
    for (const double off : {2.0, 60.0, 5000.0}) {
      for (const double speed : {0.0, 30.0}) {
        SCOPED_TRACE(fmt::format("{} at {} Hz, {} m off, at {} m/s", count, rate, off, speed));
        Stage stage("delay = 0.5\n" + kRider);
        const Path path = [&, first = rate, end = rate + count](int i, double t) {
          return Vec3(i >= first && i < end ? off + (i - first) * 0.1 : 0, 0, speed * t);
        };
        Stream(stage, rate, 3, 0.5, path);
        ExpectToRide(stage, {0, 0, speed}, 1e-3);
        EXPECT_LT(stage.LargestTurn(), 1e-3);
      }
    }
  }
}

TEST(Mending, AFalseSampleAmongRepeatedValuesLeavesNoMark) {
  for (int wrong = 60; wrong < 66; ++wrong) {
    Stage stage("delay = 0.5\n" + kRider);
    Stream(stage, 60, 3, 0.5,
           [&](int i, double) { return Vec3(i == wrong ? 50 : 0, 0, (i - i % 6) * 0.5); });
    // If the false sample hides an update, that comes one sample late.
    ExpectToRide(stage, {0, 0, 30}, wrong == 60 ? 0.51 : 1e-3);
  }
}

TEST(Mending, TheEntityStreamStaysAsItWasSent) {
  Stage stage("delay = 0.5\n" + kRider);
  const Path path = [](int i, double) {
    return Vec3(i == 70 ? 50 : 0, 0, i < 90 ? (i - i % 6) * 0.5 : 45 + 0.03 * (i % 2));
  };
  Stream(stage, 60, 3, 0.5, path);
  for (size_t i = 0; i < stage.ticks.size(); ++i) {
    const TickOutput& tick = stage.ticks[i];
    const WorldView view(*tick.world, tick.time, tick.time, tick.known);
    ASSERT_EQ(view.AsSent(view.actors()[0]).pose.position, path(static_cast<int>(i), 0));
  }
}

TEST(Mending, ATrueTeleportCutsOnItsOwnTick) {
  const std::vector<Path> paths{
      [](int i, double t) { return Vec3(i < 90 ? 0 : 20, 0, t); },
      [](int i, double) { return Vec3(i < 90 ? 0 : 20, 0, (i - i % 6) * 0.5); },
      [](int i, double t) { return Vec3(i < 90 ? 0 : 5, 0, std::min(t, 1.2)); }};
  for (const Path& path : paths) {
    for (const double delay : {0.0, 1.0}) {
      Stage stage(fmt::format("delay = {}\n{}", delay, kRider));
      Stream(stage, 60, 3, delay, path);
      EXPECT_EQ(stage.Cuts(), 1);
      EXPECT_TRUE(stage.Pictures()[90].cut);
    }
  }
}

TEST(Mending, AJumpThatIsFlaggedOrLastsOrHasNoDelayCutsBothWays) {
  const auto cuts = [](double delay, int length, int flagged) {
    Stage stage(fmt::format("delay = {}\n{}", delay, kRider));
    Stream(
        stage, 60, 3, delay,
        [&](int i, double t) { return Vec3(i >= 60 && i < 60 + length ? 50 : 0, 0, t); }, flagged);
    return stage.Cuts();
  };
  EXPECT_EQ(cuts(1, 3, -1), 0);
  EXPECT_EQ(cuts(1, 3, 60), 2);
  EXPECT_EQ(cuts(1, 12, -1), 2);
  EXPECT_EQ(cuts(0, 3, -1), 2);
}

TEST(Mending, NoiseOnSomethingThatStandsTurnsNoCamera) {
  for (const int rate : {10, 25, 60}) {
    for (const double deviation : {0.02, 0.05, 0.2}) {
      for (const char* rig : {"chase = {}", "shoulder = {}", "follow.use_heading = true",
                              "heading = 'travel'\nchase = {}"}) {
        SCOPED_TRACE(fmt::format("{} m at {} Hz, {}", deviation, rate, rig));
        std::mt19937 random(rate);
        std::normal_distribution noise(0.0, deviation);
        Stage stage(OneCamera(rig));
        Stream(stage, rate, 12, 0, [&](int, double t) {
          return Vec3(noise(random), 0, 6 * std::min(t, 2.0) + noise(random));
        });
        const std::vector<Picture> pictures = stage.Pictures();
        double turned = 0;
        for (size_t i = 240; i < pictures.size(); ++i)
          turned +=
              DegreesBetween(pictures[i - 1].shot.pose.rotation, pictures[i].shot.pose.rotation);
        EXPECT_LT(turned, 30);
        EXPECT_EQ(stage.Cuts(), 0);
      }
    }
  }
}

TEST(Mending, APictureDoesNotDependOnHowFarTheDataHasComePastWhatItMayKnow) {
  EXPECT_TRUE(HoldsWhenSeeded([] {
    std::mt19937 random(*rc::gen::arbitrary<uint32_t>());
    std::vector<Vec3> samples;
    Vec3 place{0};
    while (samples.size() < 240) {
      const auto kind = random() % 12;
      place += Vec3(kind == 0 ? 40 : 0, 0, 0.3 + 0.001 * static_cast<double>(random() % 100));
      samples.insert(samples.end(), 1 + random() % 8,
                     place + Vec3(kind == 1 || kind == 2 ? -60 : 0, 0, 0));
    }
    const std::string config =
        "delay = 0.8\n" + OneCamera("chase.target_lag = 0.2\nframing.foresight = 0.8");
    Stage prompt(config);
    Stage late(config);
    Stream(prompt, 60, 3.9, 0.8, [&](int i, double) { return samples[i]; });
    Stream(late, 60, 3.9, 2, [&](int i, double) { return samples[i]; });
    const std::vector<Picture> expected = prompt.Pictures();
    const std::vector<Picture> pictures = late.Pictures();
    for (size_t i = 0; i < pictures.size(); ++i) {
      RC_ASSERT(pictures[i].cut == expected[i].cut);
      RC_ASSERT(glm::distance(pictures[i].shot.pose.position, expected[i].shot.pose.position) == 0);
    }
  }));
}

}  // namespace
}  // namespace camdirector
