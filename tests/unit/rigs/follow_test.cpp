#include "support/stage.h"

namespace camdirector {
namespace {

TEST(FollowRig, KeepsItsHeadingStraightAboveTheTargetAndItsAimAtZeroDistance) {
  Stage stage(
      OneCamera("follow = { distance = 0, yaw = 30, min_height = -5, height_half_life = 0 }"));
  stage.Hold(0.1, At(0, 0, 0));
  EXPECT_LT(DegreesBetween(stage.pose().rotation, RotationOf({30, 90})), 1e-6);
  stage.Operate(
      "put_camera { camera { name: 'main' follow { distance: 0 yaw: 30 min_height: -5 "
      "height: 0 height_half_life: 0 } } }");
  stage.Hold(0.1, At(0, 0, 0));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(0), 0.0));
  EXPECT_LT(DegreesBetween(stage.pose().rotation, RotationOf({30, 90})), 1e-6);
  stage.Operate("steer { camera: 'main' zoom: 1 }");
  stage.Hold(0.5, At(0, 0, 0));
  EXPECT_LT(DegreesBetween(stage.pose().rotation, RotationOf({30, -90})), 1e-6);
  EXPECT_LT(stage.LargestTurn(), 20);
}

TEST(FollowRig, CanMeasureItsYawFromTheTargetsHeading) {
  Stage stage(OneCamera("follow = { use_heading = true, yaw = 20 }"));
  stage.Hold(0.1, At(0, 0, 0, 170));
  stage.Hold(5, At(0, 0, 0, -170));
  EXPECT_NEAR(YawOf(stage.pose()), -150, 0.01);
  EXPECT_LT(stage.LargestTurn(), 1.1);
}

}  // namespace
}  // namespace camdirector
