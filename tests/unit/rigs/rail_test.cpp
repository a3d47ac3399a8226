#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(RailRig, KeepsLevelWithItsTargetAndStopsAtItsEnd) {
  Stage stage(OneCamera("rail = { points = [[-50, 3, -10], [50, 3, -10]], ahead = 2 }"));
  stage.Hold(0.1, At(7, 0, 0));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(9, 3, -10), 1e-6));
  stage.Play(10, Moving([](double t) { return At(6 + 10 * t, 0, 0); }));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(50, 3, -10), 1e-3));
}

TEST(RailRig, RunsRoundAClosedCurveThroughItsPointsAtItsSpeed) {
  Stage stage(
      OneCamera("rail = { points = [[9, 3, 0], [0, 3, 9], [-9, 3, 0], [0, 3, -9]], closed = true, "
                "speed = 12, smooth_time = 0 }"));
  stage.Hold(6, At(0, 0, 0));
  const auto pictures = stage.Pictures();
  double nearest = INFINITY;
  for (size_t i = 1; i < pictures.size(); ++i) {
    const Vec3& position = pictures[i].shot.pose.position;
    ASSERT_NEAR(glm::distance(position, pictures[i - 1].shot.pose.position) * 60, 12, 0.3);
    nearest = std::min(nearest, glm::distance(position, {0, 3, -9}));
  }
  EXPECT_LT(nearest, 0.11);
}

TEST(RailRig, GlidesWhenTheNearestPointJumpsToAnotherStretch) {
  Stage stage(OneCamera(
      "rail = { points = [[-10, 3, 30], [-10, 3, 0], [10, 3, 0], [10, 3, 30]], max_speed = 30 }"));
  stage.Play(4, Moving([](double t) { return At(t - 0.5, 0, 25); }));
  EXPECT_GT(stage.pose().position.x, 9);
  EXPECT_LT(stage.LargestMove(), 30.0 / 60 * 1.05);
}

}  // namespace
}  // namespace camdirector
