#include "support/stage.h"

namespace camdirector {
namespace {

double DegreesFromBehind(const Stage& stage, double car_yaw) {
  return AngleBetween(stage.last().shot.pivot - stage.pose().position,
                      RotationOf({car_yaw}) * kForward);
}

TEST(ChaseRig, ComesRoundBehindACarThatSpinsOnTheSpot) {
  Stage stage(OneCamera("chase = {}"));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Hold(1.5, At(0, 0, 0, 180));
  EXPECT_LT(DegreesFromBehind(stage, 180), 1);
  EXPECT_LT(stage.LargestTurn(), 20);
  for (const Picture& picture : stage.Pictures()) {
    EXPECT_NEAR(picture.shot.pose.position.y, 2, 1e-6) << "round the side, not over the top";
  }
}

TEST(ChaseRig, StaysBehindACarInFastReverse) {
  Stage stage(OneCamera("chase = {}"));
  for (int tick = 0; tick < 300; ++tick) {
    stage.Play(1.0 / 60, [](double t) {
      return std::map<EntityId, Pose>{{1, At(0.01 * std::sin(t), 0, -60 * t)}};
    });
    ASSERT_LE(DegreesFromBehind(stage, 0), 45.001);
  }
  EXPECT_LT(stage.LargestTurn(), 10);
}

TEST(ChaseRig, FollowsALoopWithNoHalfTurnInOneTick) {
  Stage stage(OneCamera("chase = {}"));
  stage.Play(4, [](double t) {
    const Quat facing = RotationOf({0, -90 * t});
    return std::map<EntityId, Pose>{{1, {facing * Vec3(0, -15, 0), facing}}};
  });
  EXPECT_LT(stage.LargestTurn(), 30);
}

TEST(ChaseRig, TargetLagStretchesTheGapWithSpeed) {
  Stage stage(OneCamera("chase = { target_lag = 0.1 }"));
  stage.Play(1, [](double t) { return std::map<EntityId, Pose>{{1, At(0, 0, 20 * t)}}; });
  EXPECT_NEAR(stage.last().shot.anchor.position.z - stage.pose().position.z, 5.2 + 2, 1e-4);
}

}  // namespace
}  // namespace camdirector
