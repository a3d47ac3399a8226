#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kStraightBack =
    "orbit = { distance = 8, pitch = 0, min_pitch = 0, offset = [0, 1.2, 0], pivot_half_life = 0 "
    "}\n";

TEST(Walls, AShoulderOffsetStaysItsRadiusClearOfAWallOnThatSide) {
  const Solid wall{{0.5, -1, -50}, {1.5, 9, 50}};
  Stage stage(OneCamera("shoulder.offset = [1, 1.5, 0]\nwalls.radius = 0.25"));
  stage.Send(LevelOf({wall}));
  stage.Play(2, Moving([](double t) { return At(0, 0, 5 * t); }));
  for (const Picture& picture : stage.Pictures()) {
    ASSERT_LE(picture.shot.pose.position.x, 0.25 + 1e-3);
    ASSERT_GT(glm::distance(picture.shot.pose.position, picture.shot.pivot), 1.5);
  }
}

TEST(Walls, APillarBringsTheCameraInAtOnceAndOutSmoothlyWithNoPumping) {
  const Solid pillar{{4.75, -1, -4.25}, {5.25, 9, -3.75}};
  const Solid next{{6.25, -1, -4.25}, {6.75, 9, -3.75}};
  Stage stage(OneCamera(kStraightBack));
  stage.Send(LevelOf({pillar, next}));
  stage.Play(4, Moving([](double t) { return At(5 * t, 0, 0); }));
  double last = 8;
  bool going_out = false;
  for (const Picture& picture : stage.Pictures()) {
    const Shot& shot = picture.shot;
    ASSERT_FALSE(Crosses(pillar, shot.pivot, shot.pose.position) ||
                 Crosses(next, shot.pivot, shot.pose.position));
    const double distance = glm::distance(shot.pose.position, shot.pivot);
    ASSERT_LT(distance - last, 0.2);
    ASSERT_FALSE(going_out && distance < last - 0.01);
    going_out = going_out || distance > last + 0.01;
    last = distance;
  }
  EXPECT_TRUE(going_out);
  EXPECT_NEAR(last, 8, 0.01);
  EXPECT_EQ(stage.Cuts(), 0);
}

TEST(Walls, EveryMovingRigFollowsRoundCornersWithoutPassingThroughOne) {
  const Solid house{{-4, -1, -4}, {4, 30, 4}};
  const auto round_the_house = [](double t) {
    const Vec3 way{std::cos(t), 0, std::sin(t)};
    return Pose{way * (4.6 / std::max(std::abs(way.x), std::abs(way.z))),
                RotationOf({.yaw = 200 * std::sin(2 * t)})};
  };
  for (const std::string rig :
       {"follow = {}", "chase = {}", "orbit = {}", "shoulder = {}", "group = {}", "duel = {}",
        "rail.points = [[-9, 2, 0], [9, 2, 1]]"}) {
    Stage stage(OneCamera(rig));
    stage.Send(LevelOf({house}));
    stage.Play(7, Moving(round_the_house));
    Vec3 last = stage.Pictures()[0].shot.pose.position;
    for (const TickOutput& tick : stage.ticks) {
      const Vec3& position = tick.Find("main")->shot.pose.position;
      ASSERT_GE(DistanceTo(house, position), 0.2 - 0.01) << rig;
      ASSERT_FALSE(Crosses(house, std::exchange(last, position), position)) << rig;
      ASSERT_FALSE(Crosses(house, position,
                           round_the_house(Seconds(tick.time).count()).position + kUp * 1.2))
          << rig;
    }
    EXPECT_EQ(stage.Cuts(), 0) << rig;
  }
}

TEST(Walls, ASubjectThatGoesThroughAWallTakesItsCameraWithOneCut) {
  Stage stage(OneCamera("shoulder = {}"));
  stage.Send(LevelOf({{{-50, -9, 5}, {50, 50, 5.01}}}));
  stage.Play(2, Moving([](double t) { return At(0, 0, 7 * t); }));
  EXPECT_EQ(stage.Cuts(), 1);
  EXPECT_GT(stage.pose().position.z, 5.2);
}

TEST(Walls, FlyIgnoresThemUnlessAskedAndThenSlides) {
  const auto flown = [](const std::string& walls) {
    Stage stage(OneCamera("fly = { yaw = 45, speed = 40 }\n" + walls), 0);
    stage.Send(LevelOf({{{-50, -9, 3}, {50, 9, 4}}}));
    stage.Play(0.1, Standing({}));
    stage.Operate("steer { camera: 'main' move_z: 1 }");
    stage.Play(0.5, Standing({}));
    return stage.pose().position;
  };
  const double reach = 10 / std::sqrt(2);
  EXPECT_THAT(flown(""), IsNear(Vec3(reach, 0, reach), 1e-6));
  EXPECT_THAT(flown("walls.radius = 0.5"), IsNear(Vec3(reach, 0, 2.5), 0.02));
}

TEST(Walls, ABoxIsAWallThatMovesButNotForItsOwnCamera) {
  Stage stage(OneCamera(kStraightBack));
  stage.Send("spawn { id: 1 tags: 'hero' box { x: 2 y: 3 z: 4 } }");
  stage.Send("spawn { id: 2 name: 'door' box { x: 1 y: 6 z: 4 } }");
  stage.Play(0.1, Standing({{1, {}}, {2, At(9, 0, -5, 90)}}));
  EXPECT_NEAR(stage.pose().position.z, -8, 1e-9);
  stage.Play(0.1, Standing({{1, {}}, {2, At(0, 0, -5, 90)}}));
  EXPECT_NEAR(stage.pose().position.z, -4.3, 0.01);
}

TEST(Walls, TheyStayPutThroughAnOriginShiftAndFarFromTheOrigin) {
  const Vec3 far{1e6, 0, -1e6};
  Stage stage(OneCamera(kStraightBack));
  stage.Send(LevelOf({{far + Vec3(-9, -9, -5), far + Vec3(9, 9, -4)}}));
  stage.Hold(0.5, {far});
  EXPECT_THAT(stage.pose().position, IsNear(far + Vec3(0, 1.2, -3.8), 0.01));
  stage.Send("shift_origin { time_us: 490000 offset { x: -1e6 z: 1e6 } }");
  stage.Hold(0.5, {});
  EXPECT_LT(stage.LargestMove(), 1e-6);
  stage.Send("start_epoch {}");
  stage.Hold(0.5, {});
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(0, 1.2, -3.8), 0.01));
}

TEST(Walls, ASubjectThatSinksIntoTheFloorLeavesItsCameraAboveIt) {
  Stage stage(OneCamera("shoulder = {}"));
  stage.Send(LevelOf({{{-50, -9, -50}, {50, 0, 50}}}));
  stage.Play(1, Moving([](double t) { return At(0, -0.8 * t, 0); }));
  EXPECT_EQ(stage.Cuts(), 0);
  EXPECT_GT(stage.pose().position.y, 0.19);
}

TEST(Walls, WithItsBackToAWallACameraSwingsAsideAndKeepsItsDistance) {
  Stage stage(OneCamera("shoulder = {}"));
  stage.Send(LevelOf({{{-50, -9, -9}, {50, 50, -0.5}}}));
  stage.Play(3, Moving([](double t) { return At(0, 0, std::max(0.0, 8 - 5 * t)); }));
  for (const Picture& picture : stage.Pictures()) {
    ASSERT_GT(glm::distance(picture.shot.pose.position, picture.shot.pivot), 1.6);
  }
  EXPECT_LT(ShareHolding(stage.last().shot, {0, 1.2, 0}), 0.6);
}

}  // namespace
}  // namespace camdirector
