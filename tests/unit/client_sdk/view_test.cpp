#include "camdirector/view.h"

#include "camdirector/movement.h"
#include "math/axes.h"
#include "support/messages.h"

namespace camdirector::client {
namespace {

using CoreAxes = camdirector::Axes;

Vec3 In(const glm::dvec3& core, int axes) {
  const glm::dvec3 v = PositionFromCore(core, static_cast<CoreAxes>(axes));
  return {v.x, v.y, v.z};
}

Vec3 DirectionIn(const glm::dvec3& core, int axes) {
  return In(core * MetresPerUnit(static_cast<CoreAxes>(axes)), axes);
}

/// A camera as the server would send it.
Pose CameraIn(const glm::dvec3& position, YawPitch angles, int axes) {
  const auto q = CameraRotationFromCore(RotationOf(angles), static_cast<CoreAxes>(axes));
  return {
      In(position, axes), {q.x, q.y, q.z, q.w}, {.fov = 90, .aspect = 2}, static_cast<Axes>(axes)};
}

Vec3 Project(const Pose& pose, const Vec3& point, ClipSpace space = ClipSpace::kOpenGl,
             double unit = 1) {
  std::array<double, 4> v{point.x, point.y, point.z, 1};
  for (const Matrix& m :
       {ViewMatrix(pose, space), ProjectionMatrix(pose.lens, unit, 10 * unit, space)}) {
    const auto in = v;
    for (size_t r = 0; r < 4; ++r) {
      v[r] = m[r] * in[0] + m[4 + r] * in[1] + m[8 + r] * in[2] + m[12 + r] * in[3];
    }
  }
  return {v[0] / v[3], v[1] / v[3], v[2] / v[3]};
}

TEST(View, ProjectsTheSamePictureInEveryAxesAndClipSpace) {
  for (int axes = 1; axes <= 6; ++axes) {
    const double unit = 1 / MetresPerUnit(static_cast<CoreAxes>(axes));
    Pose pose = CameraIn({5, 1, 0}, {90, 0}, axes);
    const Vec3 far_right = In({15, 6, -10}, axes);
    const Vec3 near_centre = In({6, 1, 0}, axes);
    for (const bool orthographic : {false, true}) {
      pose.lens.orthographic = orthographic;
      pose.lens.ortho_size = 10 * unit;
      for (const auto space : {ClipSpace::kOpenGl, ClipSpace::kDirect3D, ClipSpace::kVulkan}) {
        EXPECT_THAT(Project(pose, far_right, space, unit),
                    IsNear(Vec3{0.5, space == ClipSpace::kVulkan ? -0.5 : 0.5, 1}, 1e-9));
        EXPECT_THAT(Project(pose, near_centre, space, unit),
                    IsNear(Vec3{0, 0, space == ClipSpace::kOpenGl ? -1.0 : 0.0}, 1e-9));
      }
    }
  }
}

TEST(View, AnUnrotatedGodotCameraAtTheOriginHasOpenGlsIdentityView) {
  EXPECT_EQ(ViewMatrix({.axes = Axes::kGodot}),
            (Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
}

TEST(View, AWideAndATallSpectatorEachSeeAllThatWasFramed) {
  for (const bool orthographic : {false, true}) {
    const Pose framed{.lens = {orthographic, 90, 9, 16.0 / 9}};
    const Vec3 corner = Project(FitToAspect(framed, 9.0 / 16), {16, 9, 9});
    EXPECT_NEAR(corner.x, 1, 1e-9);
    EXPECT_LT(corner.y, 1);
    EXPECT_NEAR(Project(FitToAspect(framed, 21.0 / 9), {16, 9, 9}).y, 1, 1e-9);
  }
}

TEST(View, GivesTheHorizontalFieldOfView) {
  EXPECT_NEAR(HorizontalFov({.fov = 58.7155, .aspect = 16.0 / 9}), 90, 1e-4);
}

TEST(View, ReanchoringAFixedCameraKeepsTheSubjectInPlaceAndTheHorizonLevel) {
  for (int axes = 1; axes <= 6; ++axes) {
    Frame frame{.pose = CameraIn({0, 8, -8}, {0, 45}, axes),
                .anchor = Anchor{1, In({0, 0, 0}, axes), 0, 1}};
    const Vec3 moved = In({3, 0, 2}, axes);
    Reanchor(frame, moved);
    const Vec3 seen = Project(frame.pose, moved);
    EXPECT_NEAR(std::hypot(seen.x, seen.y), 0, 1e-9);
    const Vec3 right = DirectionsOf(frame.pose).right;
    const Vec3 up = DirectionIn(kUp, axes);
    EXPECT_NEAR(right.x * up.x + right.y * up.y + right.z * up.z, 0, 1e-9);
  }
}

TEST(Movement, ReadsAStickRelativeToTheCamerasYawEvenFromStraightAbove) {
  for (int axes = 1; axes <= 6; ++axes) {
    for (const double pitch : {0, 40, 90}) {
      const Pose camera = CameraIn({0, 0, 0}, {90, pitch}, axes);
      EXPECT_THAT(MoveRelativeTo(camera, 0, 0.5).direction,
                  IsNear(DirectionIn(kRight, axes), 1e-9));
      EXPECT_THAT(MoveRelativeTo(camera, 1, 0).direction,
                  IsNear(DirectionIn(-kForward, axes), 1e-9));
    }
  }
  EXPECT_DOUBLE_EQ(MoveRelativeTo({}, 0.3, 0.4).magnitude, 0.5);
  EXPECT_EQ(MoveRelativeTo({}, 1, 1).magnitude, 1);
  EXPECT_THAT(MoveRelativeTo({}, 0, 0).direction, IsNear(Vec3{}, 0.0));
}

TEST(Movement, TurnsAFacingAtALimitedRateAndStopsOnTarget) {
  for (int axes = 1; axes <= 6; ++axes) {
    const auto yaw_after = [&](const Vec3& direction, double seconds) {
      const Quat q = TurnTowards({}, direction, static_cast<Axes>(axes), Seconds(seconds));
      return YawOf({.rotation = RotationToCore({q.w, q.x, q.y, q.z}, static_cast<CoreAxes>(axes))});
    };
    EXPECT_NEAR(yaw_after(DirectionIn(-kRight, axes), 0.1), -36, 1e-9);
    EXPECT_NEAR(yaw_after(DirectionIn(-kRight, axes), 1), -90, 1e-9);
    EXPECT_NEAR(yaw_after({}, 1), 0, 1e-9);
  }
}

}  // namespace
}  // namespace camdirector::client
