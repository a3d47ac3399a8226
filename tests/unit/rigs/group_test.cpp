#include "support/stage.h"

namespace camdirector {
namespace {

const std::string kOrthographic = OneCamera("lens = { orthographic = true }\ngroup = {}");

Stage::Script Standing(const std::map<EntityId, Pose>& poses) {
  return [poses](double) { return poses; };
}

TEST(GroupRig, EasesOneWayWithNoCutWhenOneOfFourJumpsFar) {
  Stage stage(kOrthographic, 4);
  std::map<EntityId, Pose> poses{
      {1, At(0, 0, 0)}, {2, At(5, 0, 0)}, {3, At(0, 0, 5)}, {4, At(5, 0, 5)}};
  stage.Play(0.2, Standing(poses));
  poses[4] = At(205, 0, 5);
  for (int tick = 0; tick < 120; ++tick) {
    const Shot before = stage.last().shot;
    stage.Play(1.0 / 60, Standing(poses));
    ASSERT_GE(stage.last().shot.pivot.x, before.pivot.x);
    ASSERT_GE(stage.last().shot.lens.ortho_size, before.lens.ortho_size);
  }
  EXPECT_EQ(stage.Cuts(), 0);
  EXPECT_NEAR(stage.last().shot.pivot.x, 52.5, 0.01);
}

TEST(GroupRig, ChangesContinuouslyAsAWeightFadesToZero) {
  Stage stage(OneCamera("group = { smooth_time = 0 }"), 2);
  for (int step = 200; step >= 0; --step) {
    stage.Send(fmt::format("spawn {{ id: 2 tags: 'hero' weight: {} }}", step / 200.0));
    stage.Play(1.0 / 60, Standing({{1, At(0, 0, 0)}, {2, At(40, 0, 0)}}));
  }
  EXPECT_LT(stage.LargestMove(), 0.5);
  EXPECT_THAT(stage.last().shot.pivot, IsNear(Vec3(0), 1e-9));
}

TEST(GroupRig, KeepsItsLeastSizeFromTwoMembersToOneAndBack) {
  Stage stage(kOrthographic, 2);
  const auto both = Standing({{1, At(0, 0, 0)}, {2, At(30, 0, 0)}});
  stage.Play(0.5, both);
  stage.Send("despawn { id: 2 }");
  stage.Hold(2, At(0, 0, 0));
  stage.Send("spawn { id: 2 tags: 'hero' }");
  stage.Play(0.5, both);
  for (const Picture& picture : stage.Pictures()) ASSERT_GE(picture.shot.lens.ortho_size, 6.5);
  EXPECT_EQ(stage.Cuts(), 0);
}

TEST(GroupRig, APerspectiveLensHasEveryMemberAndItsRadiusInFrame) {
  Stage stage(OneCamera("lens = { fov = 40 }\ngroup = { edge_buffer = 0 }"), 3);
  stage.Send("spawn { id: 3 tags: 'hero' radius: 6 }");
  const std::map<EntityId, Pose> poses{{1, At(-50, 0, 9)}, {2, At(9, 20, 0)}, {3, At(30, 0, -70)}};
  stage.Play(0.1, Standing(poses));
  const Lens& lens = stage.last().shot.lens;
  for (const auto& [id, pose] : poses) {
    const Vec3 seen =
        glm::conjugate(stage.pose().rotation) * (pose.position - stage.pose().position);
    const double radius = id == 3 ? 6 : 0;
    EXPECT_LE(std::abs(seen.y) + radius, seen.z * lens.Slope() + 1e-9);
    EXPECT_LE(std::abs(seen.x) + radius, seen.z * lens.Slope() * lens.aspect + 1e-9);
  }
}

}  // namespace
}  // namespace camdirector
