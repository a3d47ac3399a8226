#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kOrthographic = OneCamera("lens = { orthographic = true }\ngroup = {}");

/// Two who burst apart at 60 m/s, and come back.
std::map<EntityId, Pose> Bursting(double t) {
  const double gap = 1 + 60 * std::max(0.0, 1 - std::abs(t - 1.5));
  return {{1, At(0, 0, 0)}, {2, At(gap, gap / 5, -gap)}};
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
  for (int step = 1000; step >= 0; --step) {
    stage.Send(fmt::format("spawn {{ id: 2 tags: 'hero' weight: {} }}", step / 1000.0));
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

TEST(GroupRig, NoMemberLeavesTheFrameHoweverHeavyTheDamping) {
  for (const std::string keys :
       {"", "group.fit = 'zoom'\ngroup.distance = 150",
        "group.fit = 'both'\ngroup.max_distance = 110", "group.centre = 'bounds'",
        "group.keep_in_frame = true\nlens.orthographic = true\ngroup.distance = 200",
        "shake.amplitude = 20"}) {
    Stage stage(OneCamera("group.smooth_time = 5\nframing.safe_area = 0.8\n" + keys), 2);
    stage.Play(3, Bursting);
    for (const TickOutput& tick : stage.ticks) {
      const Picture& picture = *tick.Find("main");
      ASSERT_FALSE(picture.out_of_frame) << keys;
      for (const auto& [id, pose] : Bursting(Seconds(tick.time).count())) {
        ASSERT_LE(ShareHolding(picture.shot, pose.position), 0.8) << keys;
      }
    }
    EXPECT_EQ(stage.Cuts(), 0);
  }
}

TEST(GroupRig, SaysSoExactlyWhenALimitKeepsAMemberOut) {
  Stage stage(OneCamera("group = { max_distance = 30 }"), 2);
  stage.Play(3, Bursting);
  int outside = 0;
  for (const TickOutput& tick : stage.ticks) {
    const Picture& picture = *tick.Find("main");
    double share = 0;
    for (const auto& [id, pose] : Bursting(Seconds(tick.time).count()))
      share = std::max(share, ShareHolding(picture.shot, pose.position));
    ASSERT_EQ(picture.out_of_frame, share > 1 + 1e-6);
    ASSERT_LE(glm::distance(picture.shot.pose.position, picture.shot.pivot), 30 + 1e-9);
    outside += picture.out_of_frame ? 1 : 0;
  }
  EXPECT_GT(outside, 10);
}

TEST(GroupRig, CutsOnceWhenOneOfFourJumpsOutOfAFrameThatMustHoldIt) {
  Stage stage(OneCamera("group = {}"), 4);
  std::map<EntityId, Pose> poses{
      {1, At(0, 0, 0)}, {2, At(5, 0, 0)}, {3, At(0, 0, 5)}, {4, At(5, 0, 5)}};
  stage.Play(0.2, Standing(poses));
  poses[4] = At(205, 0, 5);
  stage.Play(1, Standing(poses));
  EXPECT_EQ(stage.Cuts(), 1);
  EXPECT_LT(stage.LargestMove(), 1e-9);
}

TEST(GroupRig, KeepsItsLeastDistanceFromTwoMembersToOneAndBack) {
  Stage stage(OneCamera("group = { min_distance = 20, min_size = 1, edge_buffer = 0 }"), 2);
  const auto both = Standing({{1, At(0, 0, 0)}, {2, At(40, 0, 0)}});
  stage.Play(0.5, both);
  stage.Send("despawn { id: 2 }");
  stage.Hold(3, At(0, 0, 0));
  EXPECT_NEAR(glm::length(stage.pose().position), 20, 1e-3);
  stage.Send("spawn { id: 2 tags: 'hero' }");
  stage.Play(0.5, both);
  for (const Picture& picture : stage.Pictures()) {
    ASSERT_GE(glm::distance(picture.shot.pose.position, picture.shot.pivot), 20 - 1e-9);
  }
}

TEST(GroupRig, CentresOnTheWeightedMeanOrOnTheBounds) {
  const auto pivot = [](const std::string& keys) {
    Stage stage(OneCamera("group.yaw = 0\n" + keys), 3);
    stage.Play(0.1, Standing({{1, At(0, 0, 0)}, {2, At(0, 0, 0)}, {3, At(30, 0, 0)}}));
    return stage.last().shot.pivot.x;
  };
  EXPECT_NEAR(pivot(""), 10, 1e-9);
  EXPECT_NEAR(pivot("group.centre = 'bounds'"), 15, 1e-9);
  EXPECT_NEAR(pivot("group.members = [{ targets.ids = [3], weight = 4 }]"), 20, 1e-9);
}

}  // namespace
}  // namespace camdirector
