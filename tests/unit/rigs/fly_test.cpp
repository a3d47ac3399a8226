#include "support/stage.h"

namespace camdirector {
namespace {

TEST(FlyRig, TakesAStepOfAnyLength) {
  for (const double speed : {0.0, 60.0, 600.0, 6e5}) {
    Stage stage(OneCamera(fmt::format("fly = {{ speed = {} }}", speed)));
    stage.Hold(1.0 / 60, At(0, 0, 0));
    stage.Operate("steer { camera: 'main' move_z: 1 }");
    stage.Hold(1.0 / 60, At(0, 0, 0));
    EXPECT_THAT(stage.pose().position, IsNear(Vec3(0, 0, speed / 60), 1e-9));
    EXPECT_EQ(DegreesBetween(stage.pose().rotation, kIdentity), 0);
  }
}

TEST(FlyRig, CanBeFlownWhileTheGameIsPaused) {
  Stage stage(OneCamera("fly = {}"));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Send("pause {}");
  stage.Operate("steer { camera: 'main' move_y: 1 }");
  stage.Idle(6);
  EXPECT_EQ(stage.ticks.back().state, v1::FRAME_STATE_PAUSED);
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(0, 1, 0), 1e-9));
}

}  // namespace
}  // namespace camdirector
