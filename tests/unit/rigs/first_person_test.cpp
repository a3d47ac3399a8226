#include "support/stage.h"

namespace camdirector {
namespace {

TEST(FirstPersonRig, RidesAtTheEyeAndLooksWhereTheTargetFaces) {
  Stage stage(OneCamera("first_person = { offset = [0, 1.5, 0.2] }"));
  stage.Hold(0.1, At(4, 0, 0));
  stage.Hold(1.0 / 60, At(4, 0, 0, 90));
  EXPECT_THAT(stage.pose().position, IsNear(Vec3(4.2, 1.5, 0), 1e-6));
  EXPECT_LT(DegreesBetween(stage.pose().rotation, RotationOf({90})), 1e-4);
}

TEST(FirstPersonRig, HalvesAFlickInItsAimHalfLife) {
  Stage stage(OneCamera("first_person = { aim_half_life = 0.5 }"));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Hold(0.5, At(0, 0, 0, 80));
  EXPECT_NEAR(YawOf(stage.pose()), 40, 1e-3);
}

}  // namespace
}  // namespace camdirector
