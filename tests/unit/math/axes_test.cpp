#include "math/axes.h"

#include "support/messages.h"

namespace camdirector {
namespace {

TEST(Axes, PlaceRightUpAndForwardAsEachEngineDoes) {
  const Vec3 core{1, 2, 3};
  EXPECT_THAT(PositionFromCore(core, Axes::kUnity), IsNear(Vec3(1, 2, 3), 1e-12));
  EXPECT_THAT(PositionFromCore(core, Axes::kGodot), IsNear(Vec3(1, 2, -3), 1e-12));
  EXPECT_THAT(PositionFromCore(core, Axes::kUnreal), IsNear(Vec3(300, 100, 200), 1e-9));
  EXPECT_THAT(PositionFromCore(core, Axes::kSource), IsNear(Vec3(3, -1, 2) / 0.0254, 1e-9));
  EXPECT_THAT(PositionFromCore(core, Axes::kGltf), IsNear(Vec3(-1, 2, 3), 1e-12));
  EXPECT_THAT(PositionFromCore(core, Axes::kBlender), IsNear(Vec3(1, 3, 2), 1e-12));
}

TEST(Axes, GltfAndBlenderCamerasLookAlongTheirOwnMinusZWithYUp) {
  const Quat core = RotationOf({35, 20});
  for (const Axes axes : {Axes::kGltf, Axes::kBlender}) {
    const Quat camera = CameraRotationFromCore(core, axes);
    EXPECT_THAT(camera * Vec3(0, 0, -1), IsNear(PositionFromCore(core * kForward, axes), 1e-12));
    EXPECT_THAT(camera * Vec3(0, 1, 0), IsNear(PositionFromCore(core * kUp, axes), 1e-12));
  }
}

TEST(Axes, ARotationMovesAVectorTheSameWayInEveryEngine) {
  const Quat core = RotationOf({-110, 50});
  const Vec3 v{1, -2, 3};
  for (int number = 1; number <= 6; ++number) {
    const auto axes = static_cast<Axes>(number);
    const Quat converted = RotationFromCore(core, axes);
    EXPECT_THAT(PositionToCore(converted * PositionFromCore(v, axes), axes),
                IsNear(core * v, 1e-9));
    EXPECT_LT(DegreesBetween(RotationToCore(converted, axes), core), 1e-9);
  }
}

}  // namespace
}  // namespace camdirector
