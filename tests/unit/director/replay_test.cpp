#include "support/stage.h"

namespace camdirector {
namespace {

using namespace std::chrono_literals;

const std::string kReplayCameras = R"(
[[cameras]]
name = "main"
targets.names = ["hero1"]
first_person.offset = [0, 0, 0]

[[cameras]]
name = "free"
fly = {}

[[cameras]]
name = "each"
slots = 2
first_person.offset = [0, 0, 0]
)";

/// Each hero is at x = 10 t, and at z = its id.
std::map<EntityId, Pose> Running(double t) {
  return {{1, At(10 * t, 0, 1)}, {2, At(10 * t, 0, 2)}};
}

std::vector<TickOutput> Replayed(const Stage& stage) {
  std::vector<TickOutput> ticks;
  std::ranges::copy_if(stage.ticks, std::back_inserter(ticks),
                       [](const TickOutput& tick) { return tick.ReplayOn("program") != nullptr; });
  return ticks;
}

const Vec3& PlaceIn(const TickOutput& tick) { return tick.Find("program")->shot.pose.position; }

TEST(Replay, PlaysARangeAtAnySpeedAndReturnsWithOneCutEachWay) {
  for (const double speed : {0.1, 0.5, 1.0, 2.0}) {
    Stage stage(kReplayCameras, 2);
    stage.Play(4, Running);
    stage.Operate(fmt::format("replay {{ from_us: 1000000 to_us: 1500000 speed: {} }}", speed));
    stage.Play(6, Running);
    const std::vector<TickOutput> replayed = Replayed(stage);
    ASSERT_EQ(replayed.size(), std::lround(30 / speed) + 1);
    for (size_t i = 0; i < replayed.size(); ++i) {
      const double shown = 1 + speed * static_cast<double>(i) / 60;
      EXPECT_THAT(PlaceIn(replayed[i]), IsNear(Vec3(10 * shown, 0, 1), 1e-4));
      EXPECT_EQ(replayed[i].Find("program")->shot_number, 1);
      EXPECT_EQ(replayed[i].Find("program")->shot.anchor.entity, 0);
    }
    EXPECT_EQ(stage.Cuts("program"), 2);
    EXPECT_EQ(stage.last("program").shot_number, 2);
    EXPECT_EQ(stage.last("program").shot.pose.position, stage.pose().position);
    EXPECT_EQ(stage.Cuts("main"), 0);
  }
}

TEST(Replay, NeverReachesPastTheTimeOnAirThoughTheDataIsThere) {
  const auto film = [](double later_speed) {
    Stage stage("delay = 3\n" + OneCamera("tripod.position = [0, 5, -30]\nframing.foresight = 3"));
    const auto script = [=](double t) {
      return std::map<EntityId, Pose>{{1, At(t < 2 ? t : 2 + later_speed * (t - 2), 0, 0)}};
    };
    stage.Play(4, script);  // 1 s has aired
    stage.Operate("replay { from_us: 0 to_us: 3900000 speed: 2 }");
    stage.Play(2, script);
    return Replayed(stage);
  };
  const std::vector<TickOutput> calm = film(1);
  const std::vector<TickOutput> wild = film(40);
  ASSERT_EQ(calm.size(), 30);
  EXPECT_LT(calm.back().ReplayOn("program")->to, 1s);
  for (size_t i = 0; i < calm.size(); ++i)
    EXPECT_EQ(calm[i].Find("program")->shot.pose.rotation,
              wild[i].Find("program")->shot.pose.rotation);
}

TEST(Replay, SeesAheadEvenInASessionWithNoDelay) {
  Stage stage(OneCamera("tripod.position = [0, 2, -20]\nlens.fov = 20"));
  const auto kick = [](double t) {
    return std::map<EntityId, Pose>{{1, At(std::max(0.0, 25 * (t - 2)), 0, 0)}};
  };
  stage.Play(5, kick);
  const double live = YawOf(stage.ticks[118].Find("main")->shot.pose);
  stage.Operate("replay { from_us: 0 }");
  stage.Play(3, kick);
  EXPECT_NEAR(live, 0, 1e-9);
  EXPECT_GT(YawOf(Replayed(stage)[118].Find("program")->shot.pose), 1);
}

TEST(Replay, ARidingCameraKeepsItsSubjectWhereItDoesLive) {
  Stage stage(OneCamera("chase = {}"));
  const auto weaving = [](double t) {
    return std::map<EntityId, Pose>{{1, At(4 * std::sin(2 * t), 0, 15 * t)}};
  };
  stage.Play(3, weaving);
  stage.Operate("replay { from_us: 0 }");
  stage.Play(2, weaving);
  EXPECT_THAT(PlaceIn(Replayed(stage).at(100)), IsNear(PlaceIn(stage.ticks[100]), 1e-4));
}

TEST(Replay, FilmsThroughASlotAnotherSubjectOrACameraAsItWasSteered) {
  Stage stage(kReplayCameras, 2);
  stage.Play(1, Running);
  stage.Operate("steer { camera: 'free' move_y: 1 }");
  stage.Play(1, Running);
  const auto first_place = [&](const std::string& keys) {
    stage.Operate("replay { from_us: 500000 " + keys + " }");
    stage.Idle(1);
    EXPECT_TRUE(stage.last("program").cut);
    return PlaceIn(stage.ticks.back());
  };
  EXPECT_THAT(first_place("camera: 'each-2'"), IsNear(Vec3(5, 0, 2), 1e-4));
  EXPECT_THAT(first_place("camera: 'main' subject: 2"), IsNear(Vec3(5, 0, 2), 1e-4));
  EXPECT_THAT(first_place("camera: 'each' subject: 1"), IsNear(Vec3(5, 0, 1), 1e-4));
  ASSERT_GT(stage.last("free").shot.pose.position.y, 1);
  EXPECT_THAT(first_place("camera: 'free'"), IsNear(stage.last("free").shot.pose.position, 1e-9));
}

TEST(Replay, RunsOnThroughAPauseAndEndsAtATakeAStopAReleaseOrANewEpoch) {
  for (const std::string ending : {"take { camera: 'main' }", "stop_replay {}", "release {}", ""}) {
    Stage stage(kReplayCameras, 2);
    stage.Play(3, Running);
    stage.Send("pause {}");
    stage.Operate("replay { back: 2 }");
    stage.Idle(31);
    EXPECT_NEAR(PlaceIn(stage.ticks.back()).x - PlaceIn(Replayed(stage).front()).x, 5, 1e-4);
    if (ending.empty()) {
      stage.Send("start_epoch {}");
      stage.Play(1.0 / 60, Running);
    } else {
      stage.Operate(ending);
      stage.Idle(1);
    }
    EXPECT_EQ(stage.ticks.back().ReplayOn("program"), nullptr);
    EXPECT_EQ(stage.last("program").shot_number, 2);
  }
}

TEST(Replay, StartsWhereItsCameraFirstHasATargetAndNoEarlierThanTheWindow) {
  Stage stage("replay_window = 4\n" + kReplayCameras, 2);
  stage.Play(
      8, [](double t) { return t < 6 ? std::map<EntityId, Pose>{{1, At(0, 0, 0)}} : Running(t); });
  stage.Operate("replay { back: 100 speed: 0 }");
  stage.Idle(1);
  EXPECT_EQ(stage.ticks.back().ReplayOn("program")->time, stage.ticks.back().time - 4s);
  stage.Operate("replay { back: 100 subject: 2 }");
  stage.Idle(1);
  EXPECT_FALSE(stage.last("program").target_lost);
  EXPECT_NEAR(Seconds(stage.ticks.back().ReplayOn("program")->time).count(), 6, 0.051);
}

TEST(Replay, RefusesWhatItCannotShowAndChangesNothing) {
  Stage stage("replay_window = 2\n" + kReplayCameras, 2);
  const auto refusal = [&](const std::string& keys) {
    return ErrorOf([&] { stage.Operate("replay { " + keys + " }"); });
  };
  EXPECT_THAT(refusal("back: 1"), HasSubstr("nothing has come to air"));
  stage.Play(5, Running);
  EXPECT_THAT(refusal(""), HasSubstr("needs from_us or back"));
  EXPECT_THAT(refusal("back: nan"), HasSubstr("replay.back"));
  EXPECT_THAT(refusal("back: 1 speed: 3"), HasSubstr("use 0.1 to 2"));
  EXPECT_THAT(refusal("from_us: 6000000"), HasSubstr("after the time on air"));
  EXPECT_THAT(refusal("from_us: 0 to_us: 1000000"), HasSubstr("replay_window of 2 s"));
  EXPECT_THAT(refusal("back: 1 camera: 'none'"), HasSubstr("there is no camera"));
  EXPECT_THAT(refusal("back: 1 output: 'none'"), HasSubstr("there is no output"));
  EXPECT_THAT(refusal("back: 1 subject: 9"), HasSubstr("has no target"));
  stage.Play(1, Running);
  EXPECT_EQ(stage.Cuts("program"), 0);
}

TEST(Replay, ARuleReplaysAnEventOnceItsRangeHasAiredUnlessAnOperatorHasTheOutput) {
  const std::string rule = R"([[outputs]]
    name = "program"
    replays = [{ kind = "goal", camera = "each", min_importance = 0.5, before = 1, after = 0.5, speed = 1 }])";
  Stage stage(kReplayCameras + rule, 2);
  const auto after = [&](const std::string& event) {
    stage.ticks.clear();
    stage.Play(2, Running);
    stage.Send("event { subject: 2 " + event + " }");
    stage.Play(3, Running);
    return Replayed(stage);
  };
  const std::vector<TickOutput> replayed = after("kind: 'goal' importance: 0.9 time_us: 2000000");
  ASSERT_EQ(replayed.size(), 91);
  EXPECT_EQ(replayed.front().time, 2500ms);
  EXPECT_THAT(PlaceIn(replayed.front()), IsNear(Vec3(10, 0, 2), 1e-4));
  EXPECT_TRUE(after("kind: 'goal' importance: 0.2").empty());
  EXPECT_TRUE(after("kind: 'foul' importance: 1").empty());
  stage.Operate("hold {}");
  EXPECT_TRUE(after("kind: 'goal' importance: 1").empty());
  EXPECT_THAT(ErrorOf([&] { Stage("replay_window = 1\n" + kReplayCameras + rule); }),
              HasSubstr("raise replay_window"));
}

TEST(Replay, ARuleOnADirectedOutputFilmsItsSubjectWhateverWasTakenAndRemoved) {
  for (const EntityId subject : {2, 0}) {
    Stage stage(kReplayCameras +
                    "[[outputs]]\nname = 'program'\ndirector = {}\nreplays = [{ kind = 'goal' }]",
                2);
    stage.Play(1, Running);
    stage.Operate("put_camera { camera { name: 'spare' fly {} } }");
    stage.Operate("take { camera: 'spare' }");
    stage.Play(1, Running);
    stage.Operate("release {}");
    stage.Operate("remove_camera { camera: 'spare' }");
    stage.Play(1, Running);
    stage.Send(fmt::format("event {{ kind: 'goal' subject: {} }}", subject));
    stage.Play(2, Running);
    ASSERT_FALSE(Replayed(stage).empty());
    const EntityId filmed = Replayed(stage).front().Find("program")->subject;
    EXPECT_TRUE(subject != 0 ? filmed == subject : filmed != 0);
  }
}

TEST(Replay, AnEventLeftFromTheLastEpochStartsNoRuleAndBlocksNone) {
  Stage stage(
      kReplayCameras +
          "[[outputs]]\nname = 'program'\nreplays = [{ kind = 'goal', after = 0, speed = 2 }]",
      2);
  stage.Send(SnapshotMessage(6, Running(6)));
  stage.Send("event { kind: 'goal' time_us: 6010000 }");
  stage.Send("start_epoch {}");
  stage.Play(2, Running);
  stage.Send("event { kind: 'goal' time_us: 2000000 }");
  stage.Play(6, Running);
  ASSERT_EQ(Replayed(stage).size(), 61);
  EXPECT_EQ(Replayed(stage).front().time, 2s);
}

}  // namespace
}  // namespace camdirector
