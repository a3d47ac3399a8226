#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(TripodRig, StaysInItsPlaceAndPansAfterItsTarget) {
  Stage stage(OneCamera("tripod.position = [0, 5, -20]"));
  stage.Play(1, Moving([](double t) { return At(20 * t, 0, 0); }));
  stage.Hold(3, At(20, 0, 0));
  EXPECT_EQ(stage.LargestMove(), 0);
  EXPECT_LT(ShareHolding(stage.last().shot, {20, 0, 0}), 1e-4);
}

TEST(TripodRig, WithAPointToLookAtIsPannedAndZoomedBySticks) {
  Stage stage(OneCamera("tripod = { position = [0, 0, 0], look_at = [5, 0, 0], turn_rate = 30 }"),
              0);
  stage.Play(0.1, Standing({}));
  EXPECT_FALSE(stage.last().target_lost);
  stage.Operate("steer { camera: 'main' look_x: 1 zoom: 1 }");
  stage.Play(4, Standing({}));
  EXPECT_NEAR(YawOf(stage.pose()), 90 + 30 * 0.25, 1e-6);
  EXPECT_NEAR(stage.last().shot.lens.Slope(), Lens::SlopeOf(60) * std::exp2(-0.25), 1e-4);
}

}  // namespace
}  // namespace camdirector
