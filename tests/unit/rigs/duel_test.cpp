#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(DuelRig, PutsEachAtItsPlaceOnScreen) {
  for (const int angle : {90, 30}) {
    Stage stage(OneCamera(fmt::format("duel = {{ screen_x = [-0.5, 0.3], angle = {} }}", angle)),
                2);
    stage.Play(0.1, Standing({{1, At(3, 0, 4)}, {2, At(-9, 0, 12)}}));
    EXPECT_NEAR(OnScreen(stage.last().shot, {3, 0, 4}).x, -0.5, 1e-6);
    EXPECT_NEAR(OnScreen(stage.last().shot, {-9, 0, 12}).x, 0.3, 1e-6);
  }
}

TEST(DuelRig, StaysOnOneSideWithBothInFrameAsTheyCircle) {
  const auto circling = [](double t) -> std::map<EntityId, Pose> {
    const Vec3 arm = Vec3(std::cos(t), 0, std::sin(t)) * (5 + 4 * std::sin(5 * t));
    return {{1, {arm}}, {2, {-arm}}};
  };
  Stage stage(OneCamera("duel = {}"), 2);
  stage.Play(7, circling);
  for (const TickOutput& tick : stage.ticks) {
    auto poses = circling(Seconds(tick.time).count());
    const Shot& shot = tick.Find("main")->shot;
    ASSERT_LT(OnScreen(shot, poses[1].position).x, OnScreen(shot, poses[2].position).x);
    for (const auto& [id, pose] : poses) ASSERT_LE(ShareHolding(shot, pose.position), 1 + 1e-6);
  }
  EXPECT_EQ(stage.Cuts(), 0);
}

}  // namespace
}  // namespace camdirector
