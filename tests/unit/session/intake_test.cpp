#include "support/stage.h"

namespace camdirector {
namespace {

const std::string kRider = OneCamera("first_person = { offset = [0, 0, 0] }");
constexpr SenderId kOther = 3;

TEST(Intake, RefusesBadInputByNameAndIsNotDisturbed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"snapshot { time_us: 1000000 ids: 1 positions: [nan, 0, 0] }", "position of entity 1"},
      {"snapshot { time_us: 1000000 ids: 1 positions: [0, inf, 0] }", "must be finite"},
      {"snapshot { time_us: 1000000 ids: 1 positions: [1e200, 0, 0] }", "within 1e+12"},
      {"snapshot { time_us: 1000000 ids: 1 positions: [0, 0] }", "3 numbers in positions, not 2"},
      {"snapshot { ids: 1 positions: [0, 0, 0] rotations: [0, 1] }", "4 numbers in rotations"},
      {"snapshot { ids: 1 positions: [0, 0, 0] rotations: [0, 0, 0, 0] }", "not zero"},
      {"snapshot { ids: 1 positions: [0, 0, 0] rotations: [0, nan, 0, 1] }", "must be finite"},
      {"snapshot { time_us: 1000000 ids: [1, 9] positions: [7,7,7,0,0,0] }", "entity 9 is unknown"},
      {"snapshot { time_us: 1000000 ids: [1, 1] positions: [7,7,7,0,0,0] }", "twice"},
      {"snapshot { ids: 1 positions: [0, 0, 0] teleported: 2 }", "not in ids"},
      {"snapshot { time_us: 400000 }", "time went back"},
      {"snapshot { time_us: 1 complete_through_us: 2 }", "later than time_us"},
      {"snapshot { time_us: 9000000000000000000 }", "microseconds"},
      {"spawn { id: 0 }", "cannot be 0"},
      {"spawn { id: 1 weight: -1 }", "weight is -1"},
      {"spawn { id: 1 radius: nan }", "radius is nan"},
      {"despawn { id: 9 }", "entity 9 is unknown"},
      {"event { importance: 0.5 }", "needs a kind"},
      {"event { kind: 'kill' importance: 2 }", "importance is 2"},
      {"event { kind: 'kill' time_us: 99000000 }", "the session's clock is at"},
      {"shift_origin { time_us: 100 offset { x: 1 } }", "too late"},
      {"shift_origin { time_us: 600000 offset { x: nan } }", "must be finite"},
      {"resume {}", "not paused"},
      {"at_time_us: 5 end {}", "at_time_us"},
  };
  Stage stage(kRider);
  stage.Hold(0.5, At(1, 2, 3));
  for (const auto& [message, cause] : cases) {
    const std::string& text = message;
    EXPECT_THAT(ErrorOf([&] { stage.Send(text); }), HasSubstr(cause));
  }
  stage.Hold(0.5, At(1, 2, 3));
  ASSERT_EQ(stage.ticks.size(), 60U);
  EXPECT_EQ(stage.LargestMove(), 0);
  EXPECT_EQ(stage.Cuts(), 0);
}

TEST(Intake, AStepWaitsUntilDataIsCompleteAndThenInterpolates) {
  Stage stage("tick_rate = 10\n" + kRider, 2);
  stage.Send("snapshot { time_us: 0 ids: [1, 2] positions: [0,0,0, 0,0,0] }");
  stage.Send("snapshot { time_us: 250000 complete_through_us: 0 ids: 2 positions: [1,0,0] }");
  EXPECT_EQ(stage.ticks.size(), 1U);
  stage.Send("snapshot { time_us: 400000 complete_through_us: 250000 ids: 1 positions: [4,0,0] }");
  ASSERT_EQ(stage.ticks.size(), 3U);
  EXPECT_DOUBLE_EQ(stage.pose().position.x, 2);
}

TEST(Intake, AnEntityLeftOutIsAtRest) {
  Stage stage("tick_rate = 10\n" + kRider);
  stage.Send("snapshot { time_us: 0 ids: 1 positions: [0,0,0] }");
  stage.Send("snapshot { time_us: 800000 }");
  stage.Send("snapshot { time_us: 1000000 ids: 1 positions: [2,0,0] }");
  EXPECT_DOUBLE_EQ(stage.Pictures()[9].shot.pose.position.x, 1);
}

TEST(Intake, AnEntityWithNoRotationFacesTheWayItMoves) {
  Stage stage(kRider);
  stage.Send("snapshot { time_us: 0 ids: 1 positions: [0,0,0] }");
  stage.Send("snapshot { time_us: 100000 ids: 1 positions: [-1,0,0] }");
  stage.Send("snapshot { time_us: 200000 ids: 1 positions: [-1,0,0.01] }");
  EXPECT_NEAR(YawOf(stage.pose()), -90, 1e-4);
}

TEST(Intake, GuessesNoTeleportForAGameThatFlagsThem) {
  Stage stage(kRider);
  stage.Join(Stage::kGame, "role: ROLE_PUBLISHER flags_teleports: true");
  stage.Hold(0.1, At(0, 0, 0));
  stage.Hold(0.1, At(500, 0, 0));
  EXPECT_EQ(stage.Cuts(), 0);
  stage.Send("snapshot { time_us: 300000 ids: 1 positions: [501,0,0] teleported: 1 }");
  EXPECT_EQ(stage.Cuts(), 1);
}

TEST(Intake, EachSenderOwnsWhatItSpawnedAndAnIdIsFreeAfterDespawn) {
  Stage stage(kRider);
  stage.Join(kOther, "role: ROLE_PEER");
  for (const char* message :
       {"spawn { id: 1 }", "despawn { id: 1 }", "snapshot { ids: 1 positions: [0,0,0] }"}) {
    EXPECT_THAT(ErrorOf([&] { stage.Send(message, kOther); }), HasSubstr("another sender"));
  }
  stage.Send("despawn { id: 1 }");
  stage.Send("spawn { id: 1 name: 'mine' tags: 'hero' }", kOther);
  stage.Send("snapshot { ids: 1 positions: [0,0,0] }", kOther);
  EXPECT_EQ(stage.last().subject_info->name, "mine");
}

TEST(Intake, TagsChangeAtTheirGameTime) {
  Stage stage(kRider);
  stage.Hold(0.1, At(0, 0, 0));
  stage.Send("spawn { id: 1 tags: 'dead' time_us: 500000 }");
  stage.Hold(0.4, At(0, 0, 0));
  EXPECT_FALSE(stage.last().target_lost);
  stage.Hold(1.0 / 60, At(0, 0, 0));
  EXPECT_TRUE(stage.last().target_lost);
}

TEST(Intake, AJumpOfGameTimeEitherWayStartsAnEpochWithOneCut) {
  for (const double jump_to : {0.0, 500.0}) {
    Stage stage(kRider);
    for (const double time : {100.0, 100.5, jump_to, jump_to + 0.5}) {
      stage.Send(SnapshotMessage(time, {{1, At(time, 0, 0)}}));
    }
    EXPECT_EQ(stage.ticks.size(), 62U);
    EXPECT_EQ(stage.ticks.back().epoch, 2U);
    EXPECT_EQ(stage.ticks.back().tick, 61U);
    EXPECT_EQ(stage.Cuts(), 1);
  }
}

TEST(Intake, ANewEpochKeepsEntitiesAtRestAndIgnoresAPeersOldSnapshots) {
  Stage stage(kRider);
  stage.Join(kOther, "role: ROLE_PEER");
  stage.Send(SnapshotMessage(50, {{1, At(3, 0, 0)}}));
  stage.Send("start_epoch {}");
  stage.Send("snapshot { time_us: 50100000 }", kOther);
  stage.Send("snapshot { time_us: 0 }");
  EXPECT_EQ(stage.ticks.back().time.count(), 0);
  EXPECT_FALSE(stage.last().target_lost);
  EXPECT_EQ(stage.pose().position.x, 3);
  EXPECT_THAT(ErrorOf([&] { stage.Send("snapshot { time_us: 50200000 }", kOther); }),
              HasSubstr("own_clock"));
}

TEST(Intake, APauseThroughWhichTheClockRanIsSkippedWithNoCut) {
  Stage stage("tick_rate = 10\n" + kRider);
  stage.Send(SnapshotMessage(1, {{1, At(0, 0, 0)}}));
  stage.Send("pause {}");
  stage.Send("resume { time_us: 61000000 }");
  stage.Send(SnapshotMessage(61.2, {{1, At(2, 0, 0)}}));
  ASSERT_EQ(stage.ticks.size(), 3U);
  EXPECT_DOUBLE_EQ(stage.Pictures()[1].shot.pose.position.x, 1);
  EXPECT_EQ(stage.Cuts(), 0);
}

}  // namespace
}  // namespace camdirector
