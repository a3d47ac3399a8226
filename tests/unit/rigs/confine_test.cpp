#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(Confine, HoldsTheCameraInItsBoxAndKeepsItOnItsSubject) {
  Stage stage(OneCamera("follow = {}\nconfine = { min = [-5, 0, -50], max = [5, 9, 50] }"));
  stage.Play(2 + 1.0 / 60, Moving([](double t) { return At(10 * t, 0, 0); }));
  EXPECT_EQ(stage.pose().position.x, 5);
  EXPECT_LT(ShareHolding(stage.last().shot, {20, 0, 0}), 1e-6);
}

TEST(Confine, TheViewStaysInsideWhenMembersStandInOppositeCorners) {
  for (const std::string lens : {"true", "false"}) {
    Stage stage(OneCamera("group = { yaw = 0, pitch = 70 }\nconfine = { min = [-20, -1, -20], max "
                          "= [20, 1, 20], keep = 'ground' }\nlens.orthographic = " +
                          lens),
                2);
    stage.Play(0.5, Standing({{1, At(-19, 0, -19)}, {2, At(19, 0, 19)}}));
    const Shot& shot = stage.last().shot;
    for (int along = -40; along <= 40; ++along) {
      for (const double edge : {-20.01, 20.01}) {
        ASSERT_GT(ShareHolding(shot, {edge, 0, along}), 1);
        ASSERT_GT(ShareHolding(shot, {along, 0, edge}), 1);
      }
    }
    EXPECT_LT(ShareHolding(shot, {14, 0, 0}), 1);
    EXPECT_TRUE(stage.last().out_of_frame);
  }
}

TEST(Confine, ASideViewStopsWhereItsFrameMeetsTheEdge) {
  Stage stage(
      OneCamera("group = { yaw = 0, pitch = 0, min_size = 5 }\nlens = { orthographic = true, "
                "aspect = 2 }\nconfine = { min = [0, -9, -1], max = [90, 9, 1], keep = 'frame' }"));
  stage.Hold(0.1, At(2, 0, 0));
  EXPECT_NEAR(stage.pose().position.x, 10, 1e-9);
}

}  // namespace
}  // namespace camdirector
