#include "session/encode.h"
#include "support/stage.h"

namespace camdirector {
namespace {

const std::string kTwoCameras =
    OneCamera("follow = {}") + "[[cameras]]\nname = 'wide'\ngroup = {}\n";

TEST(Session, ProgramStartsOnTheFirstCameraAndCutsToWhatIsTaken) {
  Stage stage(kTwoCameras);
  stage.Hold(0.1, At(0, 0, 0));
  EXPECT_EQ(stage.last("program").shot.pose.position, stage.pose().position);
  stage.Operate("sequence: 4 take { camera: 'wide' }");
  stage.Hold(0.1, At(0, 0, 0));
  EXPECT_EQ(stage.last("program").shot.pose.position, stage.last("wide").shot.pose.position);
  EXPECT_EQ(stage.Cuts("program"), 1);
  EXPECT_EQ(stage.Cuts("wide"), 0);
  const v1::Done& done = stage.notices.back().message.done();
  EXPECT_EQ(done.sequence(), 4U);
  EXPECT_TRUE(stage.ticks.at(done.tick()).Find("program")->cut);
}

TEST(Session, CamerasAreAddedChangedAndRemovedWhileItRuns) {
  Stage stage(kTwoCameras, 2);
  const auto play = [&] {
    stage.Play(0.1, [](double) { return std::map<EntityId, Pose>{{1, {}}, {2, At(9, 0, 0)}}; });
  };
  play();
  stage.Operate("put_camera { camera { name: 'new' orbit {} } }");
  stage.Operate("put_camera { camera { name: 'main' follow { height: 20 } } }");
  play();
  EXPECT_EQ(stage.last("new").subject, 1U);
  EXPECT_GT(stage.pose().position.y, 5.1);
  EXPECT_LT(stage.pose().position.y, 10);
  EXPECT_EQ(stage.Cuts(), 0);

  stage.Operate("retarget { camera: 'main' targets { ids: [2, 1] } }");
  stage.Operate("put_camera { camera { name: 'new' chase {} } }");
  play();
  EXPECT_EQ(stage.last().subject, 2U);
  EXPECT_EQ(stage.Cuts(), 1);
  EXPECT_EQ(stage.Cuts("new"), 1);

  stage.Operate("remove_camera { camera: 'main' }");
  play();
  EXPECT_EQ(stage.ticks.back().Find("main"), nullptr);
  EXPECT_EQ(stage.last("program").shot.pose.position, stage.last("wide").shot.pose.position);
  EXPECT_TRUE(stage.ticks[stage.ticks.size() - 6].Find("program")->cut);
}

TEST(Session, ACommandThatCannotBeAppliedIsAnErrorAndNeverAnAcknowledgement) {
  Stage stage(OneCamera("follow = {}"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"take { camera: 'nope' }", "there is no camera \"nope\"; the cameras are main"},
      {"snap { camera: 'nope' }", "no camera"},
      {"steer { camera: 'main' look_x: nan }", "look_x is nan"},
      {"remove_camera { camera: 'main' }", "only camera"},
      {"put_camera { camera { name: 'a b' fly {} } }", "not a valid camera name"},
      {"put_camera { camera { name: 'program' fly {} } }", "switched output"},
      {"put_camera { camera { name: 'a' } }", "one of group, follow"},
      {"put_camera { camera { name: 'a' chase { distance: inf } } }", "camera.chase.distance: inf"},
      {"set_config {}", "the role operator may not"},
  };
  for (const auto& [command, cause] : cases) {
    const std::string& text = command;
    EXPECT_THAT(ErrorOf([&] { stage.Operate(text); }), HasSubstr(cause));
  }
  EXPECT_THAT(ErrorOf([&] { stage.Send("set_config { config { tick_rate: 30 } }"); }),
              HasSubstr("cannot change"));
  EXPECT_TRUE(stage.notices.empty());
}

TEST(Session, ACamerasPositionIsReadInItsSendersAxes) {
  Stage stage("axes = 'godot'\n" + kTwoCameras);
  stage.Join(Stage::kOperator, "role: ROLE_OPERATOR axes: AXES_UNREAL");
  stage.Operate("put_camera { camera { name: 'main' fly { position: [300, 100, 200] } } }");
  stage.Hold(0.1, At(0, 0, 0));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(1, 2, 3), 1e-9));
}

TEST(Session, HeldCommandsAndEventsAirAtTheirGameTime) {
  Stage stage(kTwoCameras);
  stage.Hold(0.1, At(0, 0, 0));
  stage.Send("at_time_us: 500000 snap {}");
  stage.Send("event { time_us: 490000 kind: 'round' }");
  EXPECT_TRUE(stage.notices.empty());
  stage.Hold(1, At(0, 0, 0));
  EXPECT_EQ(stage.notices.at(0).message.done().tick(), 30U);
  EXPECT_TRUE(stage.Pictures("wide")[30].cut);
  EXPECT_EQ(stage.ticks[30].events.at(0).kind, "round");
}

TEST(Session, WarnsOnceOfTargetsThatMatchNothing) {
  Stage stage("[[cameras]]\nname = 'main'\ntargets = { tags = ['heor'] }\nchase = {}");
  stage.Hold(11, At(0, 0, 0));
  ASSERT_EQ(stage.notices.size(), 1U);
  EXPECT_THAT(stage.notices[0].message.warning().message(), HasSubstr("\"main\" have matched no"));
}

TEST(Session, GivesTheSameBitsWhenItsLogIsRunAgainEvenIfItForgets) {
  Stage stage("replay_window = 0\n" + OneCamera("chase = { target_lag = 2 }"), 2);
  const auto racing = [](double t) {
    return std::map<EntityId, Pose>{{1, At(9 * std::sin(t), 0, 9 * t, 50 * t)}, {2, At(t, 0, 0)}};
  };
  stage.Play(3, racing);
  stage.Operate("put_camera { camera { name: 'free' fly {} } }");
  stage.Operate("take { camera: 'free' }");
  stage.Send("pause {}");
  stage.Idle(2);
  stage.Operate("steer { camera: 'free' look_x: 0.3 move_z: 1 }");
  stage.Idle(5);
  stage.Send("resume {}");
  stage.Operate("take { camera: 'main' }");
  stage.Play(3, racing);

  const auto bits = [](const TickOutput& tick) {
    v1::Frame frame;
    EncodeFrame(tick, "program", *tick.Find("program"), Axes::kUnity, frame);
    return frame.SerializeAsString();
  };
  Session again(*stage.ticks.front().config, 1, {});
  size_t count = 0;
  for (const v1::LogEntry& entry : stage.log) {
    if (const auto tick = again.Apply(entry)) {
      ASSERT_EQ(bits(*tick), bits(stage.ticks.at(count++)));
      again.ForgetBefore(*tick);
    }
  }
  EXPECT_EQ(count, 367U);
  EXPECT_LT(again.timeline().bytes(), stage.session.timeline().bytes() / 2);
}

TEST(Session, APublishersCommandsAirDuringAPauseAndSoDoEventsIfThereIsNoDelay) {
  for (const int delay : {0, 5}) {
    Stage stage(fmt::format("delay = {}\n{}", delay, kTwoCameras));
    stage.Send(SnapshotMessage(0, {}));
    stage.Send(SnapshotMessage(0.105, {}));
    stage.Send("pause {}");
    stage.Send("at_time_us: 105000 remove_camera { camera: 'wide' }");
    stage.Send("event { kind: 'timeout' }");
    stage.Idle(1);
    EXPECT_EQ(stage.ticks.back().Find("wide"), nullptr);
    EXPECT_EQ(stage.ticks.back().events.size(), delay == 0 ? 1U : 0U);
  }
}

}  // namespace
}  // namespace camdirector
