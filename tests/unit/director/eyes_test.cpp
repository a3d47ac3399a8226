#include "support/direction.h"

namespace camdirector {
namespace {

/// Entity 1 stands at the origin, and looks 60° down: by its aim, or else with its whole body.
Picture LookingDown(bool by_aim, const std::string& spawn = "") {
  Stage stage(OneCamera("first_person = {}"));
  if (!spawn.empty()) stage.Send("spawn { id: 1 tags: 'hero' " + spawn + " }");
  const Quat view = RotationOf({.pitch = 60});
  for (const double time : {0.0, 0.1}) {
    v1::ClientMessage message = SnapshotMessage(time, {{1, by_aim ? Pose{} : Pose{Vec3(0), view}}});
    if (by_aim) {
      message.mutable_snapshot()->add_aimed(1);
      for (const double part : {view.x, view.y, view.z, view.w})
        message.mutable_snapshot()->add_aims(static_cast<float>(part));
    }
    stage.Send(message);
  }
  EXPECT_LT(DegreesBetween(stage.pose().rotation, view), 0.01);
  return stage.last();
}

TEST(Eyes, AnAimTurnsTheViewAndLeavesTheEyeWhereItIs) {
  EXPECT_THAT(LookingDown(true).shot.pose.position, IsNear(Vec3(0, 1.6, 0), 1e-6));
  EXPECT_THAT(LookingDown(true, "eye_height: 1.2").shot.pose.position,
              IsNear(Vec3(0, 1.2, 0), 1e-6));
  EXPECT_EQ(LookingDown(true).shot.hidden, 1U);
}

TEST(Eyes, WithNoAimTheEyeTurnsWithTheBodyAsInACockpit) {
  EXPECT_THAT(LookingDown(false).shot.pose.position, IsNear(Vec3(0, 0.8, 1.386), 1e-3));
}

TEST(Eyes, ADirectorSpendsItsShareInTheEyesOfWhoeverIsAboutToScore) {
  Stage stage(Directed("eyes_share = 0.3", 6), 4);
  const auto killer_at = [](double time) {
    return 1 + static_cast<EntityId>((time - 1.5) / 6) % 4;
  };
  for (int kill = 1; kill <= 16; ++kill) {
    stage.Play(6, TwoFights);
    const EntityId killer = killer_at(kill * 6 - 1);
    Tell(stage, kill * 6,
         fmt::format("kind: 'kill' subject: {} object: {} importance: 0.8", killer,
                     killer % 2 == 1 ? killer + 1 : killer - 1));
  }
  EXPECT_NEAR(FigureOf(stage, "eyes_share"), 0.3, 0.1);
  EXPECT_EQ(FigureOf(stage, "caught_whole"), 1);
  for (const TickOutput& tick : stage.ticks) {
    const Shot& shot = tick.Find("program")->shot;
    if (shot.hidden == 0) continue;
    const double time = InSeconds(tick.time);
    ASSERT_THAT(shot.hidden, testing::AnyOf(killer_at(time), killer_at(time + 0.6))) << time;
    ASSERT_THAT(shot.pose.position,
                IsNear(TwoFights(time)[shot.hidden].position + Vec3(0, 1.575, 0), 0.01));
  }
}

}  // namespace
}  // namespace camdirector
