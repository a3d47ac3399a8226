#include "support/scenery.h"

namespace camdirector {
namespace {

TEST(OrbitRig, ZoomsWithinItsLimits) {
  Stage stage(OneCamera("orbit = { distance = 8, zoom_rate = 4, min_distance = 3 }"));
  stage.Hold(0.1, {});
  for (const double distance : {4, 3}) {
    stage.Operate("steer { camera: 'main' zoom: 1 }");
    stage.Hold(0.5, {});
    EXPECT_NEAR(glm::distance(stage.pose().position, stage.last().shot.pivot), distance, 1e-6);
  }
}

TEST(OrbitRig, TurnsBackBehindItsTargetOnceTheStickHasRested) {
  Stage stage(OneCamera("orbit = { recentre_after = 1, recentre_half_life = 0.1 }"));
  stage.Hold(0.1, At(0, 0, 0, 30));
  stage.Operate("steer { camera: 'main' turn_yaw: -80 }");
  stage.Hold(0.9, At(0, 0, 0, 30));
  EXPECT_NEAR(YawOf(stage.pose()), -80, 1e-6);
  stage.Hold(2, At(0, 0, 0, 30));
  EXPECT_NEAR(YawOf(stage.pose()), 30, 0.01);
}

}  // namespace
}  // namespace camdirector
