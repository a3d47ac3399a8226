#include "support/direction.h"

namespace camdirector {
namespace {

using namespace std::chrono_literals;

/// The tick of a replay on `program` that first shows a time, or null.
const TickOutput* TickReplaying(const Stage& stage, Micros time) {
  const auto found = std::ranges::find_if(stage.ticks, [&](const TickOutput& tick) {
    const auto* replay = tick.ReplayOn("program");
    return replay != nullptr && replay->from <= time && replay->time >= time;
  });
  return found != stage.ticks.end() ? &*found : nullptr;
}

void ExpectToShowBoth(const TickOutput* tick, EntityId first) {
  ASSERT_NE(tick, nullptr);
  const Poses poses = TwoFights(InSeconds(tick->ReplayOn("program")->time));
  for (const EntityId id : {first, first + 1})
    EXPECT_LT(ShareHolding(tick->Find("program")->shot, poses.at(id).position + kUp), 0.9) << id;
}

TEST(DirectedReplay, ShowsAKillWholeEvenWithNoDelayAndGoesOnAfterItsVictimHasGone) {
  Stage stage(Directed("", 0), 4);
  stage.Play(5, TwoFights);
  Tell(stage, 4.9, "kind: 'kill' subject: 3 object: 4 importance: 0.9");
  stage.Send("despawn { id: 4 }");
  const auto survivors = [](double t) {
    Poses poses = TwoFights(t);
    poses.erase(4);
    return poses;
  };
  stage.Play(3, survivors);
  stage.Operate("replay { from_us: 2000000 to_us: 7500000 subject: 4 }");
  stage.Play(7, survivors);
  ExpectToShowBoth(TickReplaying(stage, 4700ms), 3);
  const Picture& late = *TickReplaying(stage, 7s)->Find("program");
  EXPECT_LT(ShareHolding(late.shot, TwoFights(7)[3].position + kUp), 0.9);
  EXPECT_EQ(stage.ticks.back().ReplayOn("program"), nullptr);
}

TEST(DirectedReplay, OpensOnItsSubjectThoughThatIsFarFromTheKillAndComesLate) {
  const auto runner = [](double t) {
    Poses poses{{2, At(0, 0, 3)}};
    if (t >= 2.5) poses[1] = At(40 * std::min(0.0, t - 5), 0, 0);
    return poses;
  };
  Stage stage(Directed("", 0), 2);
  stage.Play(6, runner);
  Tell(stage, 6, "kind: 'kill' subject: 1 object: 2 importance: 1");
  stage.Play(2, runner);
  stage.Operate("cue { from_us: 2000000 to_us: 7500000 subject: 1 }");
  stage.Play(0.1, runner);
  const double from = InSeconds(stage.ticks.back().ReplayOn("preview")->from);
  EXPECT_NEAR(from, 2.5, 0.1);
  EXPECT_LT(ShareHolding(stage.last("preview").shot, runner(from)[1].position + kUp), 0.9);
}

TEST(DirectedReplay, ANamedCameraStillFilmsIt) {
  Stage stage(Directed("", 0), 4);
  stage.Play(5, TwoFights);
  stage.Operate("replay { back: 2 camera: 'main-3' }");
  stage.Play(1, TwoFights);
  const TickOutput& tick = stage.ticks.back();
  ASSERT_NE(tick.ReplayOn("program"), nullptr);
  EXPECT_EQ(tick.feeds->names.at(tick.Find("program")->camera), "main-3");
}

TEST(DirectedReplay, AMissedKillWaitsForALullAndAShownOneIsNotReplayed) {
  Stage stage(Directed("", 8) + "\n[[outputs.replays]]\nkind = 'kill'\nmissed = true\nspeed = 1",
              4);
  stage.Play(6, TwoFights);
  Tell(stage, 6, "kind: 'kill' subject: 1 object: 2 importance: 1");
  Tell(stage, 6, "kind: 'kill' subject: 3 object: 4 importance: 0.8");
  stage.Play(4, TwoFights);
  Tell(stage, 10, "kind: 'kill' subject: 2 object: 1 importance: 1");
  stage.Play(22, TwoFights);

  const TickOutput* first = TickReplaying(stage, 3s);
  ASSERT_NE(first, nullptr);
  EXPECT_THAT(InSeconds(first->time), testing::DoubleNear(11, 0.1));
  ExpectToShowBoth(TickReplaying(stage, 5800ms), 3);
  EXPECT_EQ(
      std::ranges::count_if(
          stage.ticks, [](const TickOutput& tick) { return tick.ReplayOn("program") != nullptr; }),
      4.5 * 20 + 1);
}

}  // namespace
}  // namespace camdirector
