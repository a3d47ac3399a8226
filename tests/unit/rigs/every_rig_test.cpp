#include "session/encode.h"
#include "support/stage.h"

namespace camdirector {
namespace {

/// The faults that any rig with a target could have.
class EveryRig : public testing::TestWithParam<std::string> {
 protected:
  Stage stage{OneCamera(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Rigs, EveryRig, testing::ValuesIn(TargetRigs()),
                         [](const auto& rig) { return std::to_string(rig.index); });

std::map<EntityId, Pose> Driving(double t) { return {{1, At(10 * t, std::sin(t), 3 * t, 40 * t)}}; }

Pose FirstPoseAt(const std::string& rig, const Pose& target) {
  Stage fresh(OneCamera(rig));
  fresh.Hold(1.0 / 60, target);
  return fresh.pose();
}

TEST_P(EveryRig, HoldsItsPoseWhileTheTargetIsGoneAndThenCutsOnce) {
  stage.Play(1, Driving);
  const Pose held = stage.pose();
  stage.Send("despawn { id: 1 }");
  stage.Play(1, [](double) { return std::map<EntityId, Pose>(); });
  EXPECT_TRUE(stage.last().target_lost);
  EXPECT_EQ(stage.pose().position, held.position);
  EXPECT_EQ(stage.pose().rotation, held.rotation);
  EXPECT_EQ(stage.Cuts(), 0);

  stage.Send("spawn { id: 1 tags: 'hero' }");
  stage.Hold(1, At(-40, 0, 70));
  EXPECT_FALSE(stage.last().target_lost);
  EXPECT_EQ(stage.Cuts(), 1);
  EXPECT_THAT(stage.pose().position,
              IsNear(FirstPoseAt(GetParam(), At(-40, 0, 70)).position, 1e-9));
}

TEST_P(EveryRig, IsRightOnTheTickOfATeleportWithNoStateLeftBehind) {
  const Pose far = At(1000, 5, 0, 120);
  stage.Play(1, Driving);
  const Pose goal = FirstPoseAt(GetParam(), far);
  for (int tick = 0; tick < 30; ++tick) {
    stage.Hold(1.0 / 60, far);
    ASSERT_EQ(stage.last().cut, tick == 0);
    ASSERT_THAT(stage.pose().position, IsNear(goal.position, 1e-6));
    ASSERT_LT(DegreesBetween(stage.pose().rotation, goal.rotation), 1e-6);
  }
}

TEST_P(EveryRig, ASnapClearsAllStateWithOneCut) {
  stage.Play(1, Driving);
  stage.Operate("steer { camera: 'main' turn_yaw: 50 }");
  stage.Hold(0.25, Driving(1)[1]);
  stage.Operate("snap { camera: 'main' }");
  const Pose goal = FirstPoseAt(GetParam(), Driving(1)[1]);
  for (int tick = 0; tick < 10; ++tick) {
    stage.Hold(1.0 / 60, Driving(1)[1]);
    ASSERT_THAT(stage.pose().position, IsNear(goal.position, 1e-6));
  }
  EXPECT_EQ(stage.Cuts(), 1);
}

TEST_P(EveryRig, ShowsTheSamePictureThroughAnOriginShift) {
  Stage plain(OneCamera(GetParam()));
  plain.Play(2, Driving);
  const Vec3 shift{20, -7, 3};
  stage.Play(1, Driving);
  stage.Send("shift_origin { time_us: 990000 offset { x: 20 y: -7 z: 3 } }");
  stage.Play(1, [&](double t) {
    auto poses = Driving(t);
    poses[1].position += shift;
    return poses;
  });
  v1::Frame frame;
  EncodeFrame(stage.ticks.back(), "main", stage.last(), Axes::kUnity, frame);
  const Vec3 sent{frame.position().x(), frame.position().y(), frame.position().z()};
  EXPECT_THAT(sent, IsNear(plain.pose().position + shift, 1e-9));
  EXPECT_EQ(stage.Cuts(), 0);
  EXPECT_NEAR(stage.LargestMove(), plain.LargestMove(), 1e-9);
}

TEST_P(EveryRig, NeverFlipsWhenTheTargetPassesUnderAndThroughIt) {
  stage.Hold(0.1, At(0, 0, 0));
  const Vec3 camera = stage.pose().position;
  stage.Play(2, [&](double t) {
    const double along = std::min(t - 0.1, 1.0) * 2;
    const double rise = std::max(t - 1.1, 0.0) * 2;
    return std::map<EntityId, Pose>{{1, At(camera.x * along, camera.y * rise, camera.z * along)}};
  });
  EXPECT_LT(stage.LargestTurn(), 30);
}

TEST_P(EveryRig, AStallLeavesNoMarkOnLaterPoses) {
  Stage plain(OneCamera(GetParam()));
  plain.Play(1, Driving);
  stage.Play(0.5, Driving);
  stage.Idle(40);
  EXPECT_EQ(stage.ticks.back().state, v1::FRAME_STATE_STALE);
  stage.Play(0.5, Driving);
  EXPECT_EQ(stage.pose().position, plain.pose().position);
}

TEST_P(EveryRig, HasAUsablePoseBeforeItsTargetFirstAppears) {
  stage.Play(0.1, [](double) { return std::map<EntityId, Pose>(); });
  EXPECT_TRUE(stage.last().target_lost);
  EXPECT_EQ(glm::length(stage.pose().rotation), 1);
  EXPECT_GT(stage.last().shot.lens.ortho_size, 0);
}

}  // namespace
}  // namespace camdirector
