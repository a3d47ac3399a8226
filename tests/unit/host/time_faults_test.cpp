#include "session/keyframe.h"
#include "support/scenery.h"
#include "support/simulated_room.h"

namespace camdirector {
namespace {

std::string StandingAt(int x) { return OneCamera(fmt::format("tripod.position = [{}, 4, -9]", x)); }

TEST(PublicDelay, SpectatorsLoseNoStepWhenTheServerStalls) {
  SimulatedRoom room;
  const ClientPtr fan = room.Watcher();
  const ClientPtr game = room.Publisher("public_delay = 3\n" + kFollow);
  room.Stream(game, 0, 5);
  room.Stall(2);
  for (int i = 0; i < 40; ++i)
    room.Send(game, SnapshotMessage(5 + i * 0.05, {{1, At(50 + i * 0.5, 0, 0)}}));
  room.Stream(game, 7, 12);
  const auto frames = fan->LiveFrames();
  ASSERT_GT(frames.size(), 8 * 60);
  for (size_t i = 0; i < frames.size(); ++i) {
    ASSERT_EQ(frames[i].message.frame().time_us(), TimeOfStep(i, 60).count());
    ASSERT_GE(frames[i].at, 3 + i / 60.0);
  }
  EXPECT_EQ(fan->Cuts(), 0);
}

struct PausedGame {
  PausedGame() {
    room.Stream(game, 0, 1);
    room.Send(game, "pause {}");
    room.Wait(2);
  }

  SimulatedRoom room;
  ClientPtr fan = room.Watcher();
  ClientPtr game = room.Publisher(kFollow);
};

TEST(Resume, ATimeThatTheClockCannotHaveReachedIsRefusedAndTheFeedGoesOnWithTheGame) {
  for (const bool corrects_it : {true, false}) {
    PausedGame match;
    match.room.Send(match.game, "resume { time_us: 1000000000 }");
    if (corrects_it) match.room.Send(match.game, "resume {}");
    match.room.Stream(match.game, 1, 2);
    EXPECT_EQ(match.game->Errors(),
              "the resume is at 1000 s, but the game paused at 0.95 s, only 2.0 s ago; leave "
              "time_us out, or start an epoch\n");
    EXPECT_EQ(match.game->Warnings().empty(), corrects_it);
    EXPECT_EQ(match.fan->last_frame().state(), v1::FRAME_STATE_LIVE);
    EXPECT_NEAR(match.fan->last_frame().time_us(), 1.9e6, 1e5);
    EXPECT_EQ(match.fan->Cuts(), 0);
  }
}

TEST(Resume, SnapshotsFromBeforeItsTimeStartAnEpoch) {
  PausedGame match;
  match.room.Send(match.game, "resume { time_us: 30000000 }");
  match.room.Stream(match.game, 1, 2);
  EXPECT_THAT(match.game->Warnings(),
              HasSubstr("resumed at 30 s, but its next snapshot is at 1 s"));
  EXPECT_EQ(match.fan->last_frame().epoch(), 2);
  EXPECT_NEAR(match.fan->last_frame().time_us(), 1.9e6, 1e5);
}

TEST(Resume, AClockThatRanOnThroughALongPauseIsBelieved) {
  PausedGame match;
  match.room.Wait(200);
  match.room.Send(match.game, "resume { time_us: 203000000 }");
  match.room.Stream(match.game, 203, 204);
  EXPECT_EQ(match.game->Errors() + match.game->Warnings(), "");
  EXPECT_EQ(match.fan->last_frame().epoch(), 1);
  EXPECT_NEAR(match.fan->last_frame().time_us(), 203.9e6, 1e5);
}

TEST(Epochs, UnderADelayANewMapsConfigWaitsForItsEpoch) {
  for (const double streamed_first : {0.0, 0.5}) {
    SimulatedRoom room;
    const ClientPtr fan = room.Watcher();
    const ClientPtr game = room.Publisher("delay = 3\n" + StandingAt(1));
    room.Stream(game, 0, 4);
    // It falls after the old epoch's last step, and must not outlive that epoch.
    room.Send(game, fmt::format("at_time_us: 4000000 set_config {{ toml: {:?} }}",
                                "delay = 3\n" + StandingAt(7)));
    room.Send(game, "start_epoch {}");
    room.Stream(game, 0, streamed_first);
    room.Send(game, fmt::format("sequence: 9 set_config {{ toml: {:?} }}",
                                "delay = 3\n" + StandingAt(2)));
    EXPECT_EQ(game->All(v1::ServerMessage::kDone).back().message.done().sequence(), 9);
    room.Stream(game, streamed_first, 4);
    EXPECT_EQ(fan->last_frame().epoch(), 2);
    for (const auto& [at, message] : fan->Frames())
      ASSERT_EQ(message.frame().position().x(), message.frame().epoch()) << at;
  }
}

TEST(Epochs, AfterAnOriginShiftATripodStaysWithTheLevelThatIsCarriedOver) {
  const v1::ClientMessage level = LevelOf({{{0, -2, 0}, {9, -1, 9}}});
  const v1::ClientMessage config =
      Message(fmt::format("set_config {{ toml: {:?} }}", StandingAt(3)));
  const v1::ClientMessage camera =
      Message("put_camera { camera { name: 'main' tripod { position: [5, 4, -9] } } }");
  for (const auto& [brings, x] :
       {std::pair(Message("ping {}"), 1003), {level, 3}, {config, 3}, {camera, 5}}) {
    SimulatedRoom room;
    const ClientPtr fan = room.Watcher();
    const ClientPtr game = room.Publisher(StandingAt(3));
    room.Send(game, level);
    room.Stream(game, 0, 1);
    room.Send(game, "shift_origin { time_us: 1000000 offset { x: 1000 } }");
    room.Stream(game, 1, 2);
    EXPECT_EQ(fan->last_frame().position().x(), 1003);
    room.Send(game, "start_epoch {}");
    room.Send(game, brings);
    room.Stream(game, 0, 1);
    EXPECT_EQ(fan->last_frame().epoch(), 2);
    EXPECT_EQ(fan->last_frame().position().x(), x);
  }
}

TEST(Epochs, AGameThatRestartsAfterAnOriginShiftFindsItsCamerasWhereItsConfigHasThem) {
  SimulatedRoom room;
  const ClientPtr fan = room.Watcher();
  const ClientPtr first = room.Publisher(StandingAt(3));
  room.Stream(first, 0, 1);
  room.Send(first, "shift_origin { time_us: 1000000 offset { x: 1000 } }");
  room.Stream(first, 1, 3);
  room.Leave(first);
  room.Stream(room.Publisher(StandingAt(3)), 0, 1);
  EXPECT_EQ(fan->last_frame().epoch(), 2);
  EXPECT_EQ(fan->last_frame().position().x(), 3);
}

TEST(Epochs, CommandsAfterANewMapsConfigAreAnsweredAtOnceAndChangeThatConfig) {
  SimulatedRoom room;
  const ClientPtr fan = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 3\n" + StandingAt(1));
  room.Stream(game, 0, 4);
  room.Send(game, "start_epoch {}");
  room.Send(game, fmt::format("set_config {{ toml: {:?} }}", "delay = 3\n" + StandingAt(7)));
  room.Send(game, "put_camera { camera { name: 'main' tripod { position: [2, 4, -9] } } }");
  room.Send(game, "snap { camera: 'main' }");
  room.Send(game, "snap { camera: 'absent' }");
  EXPECT_EQ(game->All(v1::ServerMessage::kDone).size(), 4);
  EXPECT_THAT(game->Errors(), HasSubstr("no camera \"absent\""));
  room.Stream(game, 0, 4);
  EXPECT_EQ(fan->last_frame().epoch(), 2);
  for (const auto& [at, message] : fan->Frames())
    ASSERT_EQ(message.frame().position().x(), message.frame().epoch()) << at;
}

TEST(Epochs, AKeyframeLeavesOutTheCommandsThatANewMapsConfigReplaces) {
  for (const bool marked : {true, false}) {
    Stage stage("delay = 3\n" + StandingAt(1));
    stage.Hold(0.1, At(0, 0, 0));
    stage.Send("at_time_us: 900000 snap {}");
    stage.Send("start_epoch {}");
    v1::LogEntry entry = MessageEntry(Stage::kGame, Message("set_config { config { delay: 5 } }"));
    entry.set_for_newest_epoch(marked);
    stage.Log(entry);
    stage.Send("snapshot { time_us: 5 }");
    // A log without the mark, as older recordings are, changes the config on air as it did live.
    EXPECT_EQ(stage.session.config()->delay(), marked ? 3 : 5);
    const v1::Keyframe keyframe = KeyframeOf(stage.session).value();
    EXPECT_EQ(keyframe.config().delay(), 5);
    EXPECT_EQ(keyframe.DebugString().find("snap {") == std::string::npos, marked);
  }
}

TEST(Epochs, AKeyframeHasTheCarriedOriginBeforeItsEpochAirs) {
  Stage stage("axes = 'unreal'\n" + StandingAt(3));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Send("shift_origin { time_us: 100000 offset { x: 1000 } }");
  stage.Send("start_epoch {}");
  stage.Send("snapshot { time_us: 5 }");
  ASSERT_EQ(stage.ticks.back().epoch, 1);
  EXPECT_THAT(KeyframeOf(stage.session).value().config().cameras(0).tripod().position(),
              testing::Pointwise(testing::DoubleNear(1e-9), {1003, 4, -9}));
}

TEST(Take, OnAnOutputWithNoDirectorItStaysWhenItsOperatorHasGone) {
  SimulatedRoom room;
  const ClientPtr fan = room.Join("role: ROLE_SPECTATOR");
  room.Send(fan, "subscribe { feed: 'program' }");
  const ClientPtr game =
      room.Publisher(kFollow + "\npriority = 1\n[[cameras]]\nname = 'b'\nfly = {}");
  const ClientPtr desk = room.Join("role: ROLE_OPERATOR");
  room.Send(desk, "take { camera: 'b' }");
  room.Leave(desk);
  room.Stream(game, 0, 8);
  EXPECT_EQ(fan->last_frame().camera(), "b");
}

}  // namespace
}  // namespace camdirector
