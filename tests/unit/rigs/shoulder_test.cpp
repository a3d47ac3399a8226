#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(ShoulderRig, StandsBehindTheShoulderAndLooksWhereTheTargetFaces) {
  Stage stage(OneCamera("shoulder = { offset = [1, 1.5, 0], distance = 3, pitch = 0 }"));
  stage.Hold(0.1, At(10, 0, 0, 90));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(7, 1.5, -1), 1e-6));
  EXPECT_NEAR(YawOf(stage.pose()), 90, 1e-4);
}

TEST(ShoulderRig, TakesAFlickTheShortWayAtItsTurnRate) {
  Stage stage(OneCamera("shoulder.max_turn_rate = 120"));
  stage.Hold(0.1, At(0, 0, 0, 100));
  stage.Hold(0.5, At(0, 0, 0, -100));
  EXPECT_NEAR(YawOf(stage.pose()), 160, 3);
  EXPECT_LT(stage.LargestTurn(), 2.001);
}

}  // namespace
}  // namespace camdirector
