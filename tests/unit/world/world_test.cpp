#include "support/messages.h"
#include "world/level.h"
#include "world/motion_guess.h"
#include "world/world_view.h"

namespace camdirector {
namespace {

using namespace std::chrono_literals;

const auto kInfo = std::make_shared<const EntityInfo>();

TEST(Track, InterpolatesPositionAndRotationButNeverAcrossATeleport) {
  Track track;
  track.Append(0s, At(0, 0, 0, 170), false, 0s);
  track.Append(1s, At(8, 0, 0, -170), false, 0s);
  track.Append(2s, At(500, 0, 0), true, 1s);
  EXPECT_THAT(track.At(250ms).pose.position, IsNear(Vec3(2, 0, 0), 1e-12));
  EXPECT_LT(DegreesBetween(track.At(500ms).pose.rotation, RotationOf({180})), 1e-4);
  EXPECT_EQ(track.At(1999ms).pose.position.x, 8);
  EXPECT_EQ(track.At(2s).pose.position.x, 500);
  EXPECT_EQ(track.Within(1, 1500ms).position.x, 500);
}

TEST(Track, AnEntityAtRestCostsNoHistoryAndLeavesOnTime) {
  Track repeated;
  for (int i = 0; i <= 1000; ++i) repeated.Append(i * 10ms, At(1, 0, 0), false, 0s);
  EXPECT_EQ(repeated.size(), 1U);
  repeated.Append(10'010ms, At(2, 0, 0), false, 0s);

  Track left_out;
  left_out.Append(0s, At(1, 0, 0), false, 0s);
  left_out.Append(10'010ms, At(2, 0, 0), false, 10s);

  for (const Track* track : {&repeated, &left_out}) {
    EXPECT_EQ(track->At(10s).pose.position.x, 1);
    EXPECT_DOUBLE_EQ(track->At(10'005ms).pose.position.x, 1.5);
  }
}

TEST(Level, AProcessHoldsMoreOfThemThanItHasThreadLocalKeys) {
  const LevelMesh wall{.vertices = {{-9, -9, 1, 0}, {9, -9, 1, 0}, {0, 9, 1, 0}},
                       .triangles = {{0, 1, 2}}};
  std::vector<std::unique_ptr<Level>> levels(1100);
  for (auto& level : levels) {
    level = std::make_unique<Level>(wall);
    ASSERT_TRUE(level->Blocks({0, 0, 0}, {0, 0, 2}));
  }
}

TEST(WorldView, CannotSeePastItsHorizon) {
  World world;
  Entity& entity = world.Add(1, 0s, At(0, 0, 0), kInfo);
  world.Move(entity, 10s, At(10, 0, 0), false, 0s);
  world.Add(2, 2s, At(0, 0, 0), kInfo);
  const WorldView view(world, 1s, 3s);
  ASSERT_EQ(view.actors().size(), 1U);
  EXPECT_DOUBLE_EQ(view.PoseAt(view.actors()[0], 9s).position.x, 3);
}

TEST(World, AReusedIdIsNeverPresentTwice) {
  World world;
  world.Add(1, 0s, At(0, 0, 0), kInfo).last_present = 1s;
  world.Add(1, 1s, At(5, 0, 0), kInfo);
  const WorldView view(world, 1s, 1s);
  ASSERT_EQ(view.actors().size(), 1U);
  EXPECT_EQ(view.Locate(view.actors()[0]).pose.position.x, 5);
}

TEST(World, ForgettingFreesEveryByteAndChangesNoLaterView) {
  World world;
  Entity& entity = world.Add(1, 0s, At(0, 0, 0), kInfo);
  for (int i = 1; i <= 100; ++i) world.Move(entity, i * 1s, At(i, 0, 0), false, 0s);
  world.Describe(entity, 5s, std::make_shared<const EntityInfo>(EntityInfo{.name = "later"}));
  entity.last_present = 100s;
  const size_t full = world.bytes();
  world.ForgetBefore(50'500ms);
  EXPECT_LT(world.bytes(), full - 49 * Track::kBytesPerSample);
  const WorldView view(world, 50'500ms, 50'500ms);
  EXPECT_DOUBLE_EQ(view.Locate(view.actors()[0]).pose.position.x, 50.5);
  EXPECT_EQ(view.actors()[0].info().name, "later");
  world.ForgetBefore(101s);
  EXPECT_EQ(world.bytes(), 0U);
}

TEST(TeleportGuess, TellsAJumpFromAKickAndFromAJet) {
  const Seconds step(0.04);
  TeleportGuess runner;
  EXPECT_FALSE(runner.Step(0, step));
  EXPECT_FALSE(runner.Step(1.6, step)) << "a ball struck at 40 m/s";
  EXPECT_TRUE(runner.Step(30, step));

  TeleportGuess jet;
  for (int speed = 0; speed < 900; speed += 10) EXPECT_FALSE(jet.Step(speed * 0.04, step));
  EXPECT_TRUE(jet.Step(1000, step));
}

}  // namespace
}  // namespace camdirector
