#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kKeys =
    "path.keys = [{ time = 1, position = [0, 2, 0], yaw = 350, fov = 60 },"
    "{ time = 2, position = [10, 2, 0], yaw = 10 }, { time = 4, position = [10, 2, 20], fov = 30 "
    "}]\n";

TEST(PathRig, MeetsEachKeyAtItsGameTimeAndRestsOutsideThem) {
  Stage stage(OneCamera(kKeys), 0);
  stage.Play(5, Standing({}));
  const auto pictures = stage.Pictures();
  EXPECT_THAT(pictures[30].shot.pose.position, IsNear(Vec3(0, 2, 0), 1e-9));
  EXPECT_THAT(pictures[120].shot.pose.position, IsNear(Vec3(10, 2, 0), 1e-9));
  EXPECT_NEAR(YawOf(pictures[120].shot.pose), 10, 1e-6);
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(10, 2, 20), 1e-9));
  EXPECT_NEAR(stage.last().shot.lens.fov, 30, 1e-9);
  EXPECT_LT(stage.LargestTurn(), 1);
  EXPECT_LT(stage.LargestMove(), 0.3);
}

TEST(PathRig, ALoopThatDoesNotCloseStartsAgainWithACut) {
  Stage stage(OneCamera(kKeys + "path.loop = true"), 0);
  stage.Play(8, Standing({}));
  EXPECT_EQ(stage.Cuts(), 2);
  EXPECT_LT(stage.LargestMove(), 0.3);
}

TEST(PathRig, CanLookAtATargetInstead) {
  Stage stage(OneCamera(kKeys + "path.look_at_target = true"));
  stage.Hold(3, At(-20, 0, 5));
  EXPECT_LT(ShareHolding(stage.last().shot, {-20, 0, 5}), 1e-9);
}

}  // namespace
}  // namespace camdirector
