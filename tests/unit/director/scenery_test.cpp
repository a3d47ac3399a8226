#include "support/direction.h"

namespace camdirector {
namespace {

const Solid kRoom{{-5, -0.1, -5}, {5, 3, 5}};

Poses Pair(double t) { return {{1, Fight(t)[1]}, {2, Fight(t)[2]}}; }

/// The room, less its wall at the least x.
v1::ClientMessage RoomWithAHole() {
  v1::ClientMessage level = LevelOf({kRoom});
  level.mutable_set_level()->mutable_triangles()->Truncate(24);
  for (const int corner : {1, 3, 7, 1, 7, 5}) level.mutable_set_level()->add_triangles(corner);
  return level;
}

/// Where a director that must cut often has been.
std::vector<Vec3> PlacesIn(const v1::ClientMessage& level, int delay = 3) {
  Stage stage(Directed("max_shot = 2.5", delay), 2);
  stage.Send(level);
  stage.Play(30, Pair);
  EXPECT_GT(FigureOf(stage, "someone_visible"), 0.95);
  std::vector<Vec3> places;
  for (const Picture& picture : stage.Pictures("program"))
    places.push_back(picture.shot.pose.position);
  return places;
}

TEST(Scenery, ADirectorDoesNotLeaveThroughAHole) {
  for (const Vec3& place : PlacesIn(RoomWithAHole())) ASSERT_LT(DistanceTo(kRoom, place), 0.5);
}

TEST(Scenery, ADirectorKeepsInsideOneVolumeAndOutOfAnother) {
  const Solid inside{{-9, 0, -9}, {9, 6, 9}};
  const Solid outside{{0, -1, -10}, {10, 10, 10}};
  v1::ClientMessage level =
      Message("set_level { keep_in: [-9, 0, -9, 9, 6, 9] keep_out: [10, 10, 10, 0, -1, -10] }");
  for (const int delay : {3, 0}) {
    for (const Vec3& place : PlacesIn(level, delay)) {
      ASSERT_EQ(DistanceTo(inside, place), 0);
      ASSERT_GT(DistanceTo(outside, place), 0);
    }
  }
}

TEST(Scenery, ScoreGivesNoCreditToACameraThatIsOutOfBounds) {
  Stage stage(OneCamera("tripod.position = [0, 2, -12]"), 2);
  stage.Send("set_level { keep_in: [-9, 0, -9, 9, 6, 9] }");
  stage.Play(2, Pair);
  Tell(stage, 2, "kind: 'kill' subject: 1 importance: 1");
  stage.Play(1, Pair);
  EXPECT_EQ(FigureOf(stage, "out_of_bounds"), stage.ticks.size());
  EXPECT_EQ(FigureOf(stage, "caught"), 0);
}

/// A tripod looks through a pane at entity 1, and a flown camera is sent into the pane.
std::pair<double, double> SeenAndFlown(v1::Blocks blocks) {
  Stage stage(OneCamera("tripod.position = [0, 1, -8]\nwalls.mode = 'off'") +
              "\n[[cameras]]\nname = 'fly'\nfly.position = [3, 1, -8]\nwalls.mode = 'clear'");
  v1::ClientMessage level = LevelOf({{{-20, -1, -4}, {20, 9, -3.9}}});
  level.mutable_set_level()->mutable_blocks()->Resize(12, blocks);
  stage.Send(level);
  for (int push = 0; push < 30; ++push) {
    stage.Operate("steer { camera: 'fly' move_z: 1 }");
    stage.Hold(0.1, {});
  }
  return {FigureOf(stage, "someone_visible"), stage.last("fly").shot.pose.position.z};
}

TEST(Scenery, APartOfALevelBlocksSightOrTheCameraOrBoth) {
  using testing::Gt, testing::Lt;
  EXPECT_THAT(SeenAndFlown(v1::BLOCKS_UNSPECIFIED), testing::Pair(0, Lt(-4)));
  EXPECT_THAT(SeenAndFlown(v1::BLOCKS_CAMERA), testing::Pair(1, Lt(-4)));
  EXPECT_THAT(SeenAndFlown(v1::BLOCKS_SIGHT), testing::Pair(0, Gt(-3)));
}

TEST(Scenery, AGroupThatEscortsGoesInUnderARoofAndStaysOutWhereThereIsNone) {
  const Solid floor{{-50, -1, -50}, {50, -0.1, 50}};
  for (const bool roofed : {true, false}) {
    Stage stage(OneCamera("group = {}\nwalls.mode = 'escort'"), 2);
    stage.Send(LevelOf({roofed ? kRoom : floor}));
    stage.Play(8, Pair);
    EXPECT_GT(FigureOf(stage, "someone_visible"), 0.95);
    EXPECT_EQ(stage.Cuts(), 0);
    for (const Picture& picture : stage.Pictures())
      ASSERT_EQ(DistanceTo(kRoom, picture.shot.pose.position) == 0, roofed);
  }
  EXPECT_THAT(ErrorOf([] { Stage(OneCamera("chase = {}\nwalls.mode = 'escort'"), 1); }),
              HasSubstr("escort is for a group"));
}

TEST(Scenery, WithNobodyPresentADirectorToursTheLevelUntilSomeoneComes) {
  const Solid hall{{90, 20, -12}, {120, 28, 12}};
  Stage stage(Directed(), 1);
  stage.Send(LevelOf({hall}));
  stage.Play(20, Standing({}));
  for (const Picture& picture : stage.Pictures("program"))
    ASSERT_EQ(DistanceTo(hall, picture.shot.pose.position), 0);
  EXPECT_GE(stage.Cuts("program"), 1);
  EXPECT_THAT(stage.ticks.back().PlanOf("program")->shots.front().reason,
              HasSubstr("while nobody is present"));
  stage.Play(7, Moving([](double t) { return At(80 + t, 20.1, 0); }));
  EXPECT_EQ(stage.last("program").subject, 1U);
}

}  // namespace
}  // namespace camdirector
