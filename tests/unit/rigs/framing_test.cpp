#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kTripod = "tripod.position = [0, 0, -20]\n";

TEST(Framing, PutsTheSubjectAtItsPlaceOnScreenWithNoRoll) {
  for (const std::string& rig :
       {kTripod, std::string("follow = {}\n"), std::string("orbit = {}\n")}) {
    Stage stage(OneCamera(rig + "framing = { screen = [-0.4, 0.25], offset = [0, 1, 0] }"));
    stage.Hold(0.1, At(7, 3, 2));
    EXPECT_LT(glm::distance(OnScreen(stage.last().shot, {7, 4, 2}), Vec2(-0.4, 0.25)), 1e-9);
    EXPECT_NEAR((stage.pose().rotation * kRight).y, 0, 1e-12);
  }
}

TEST(Framing, IsStillWhileTheTargetCirclesInsideTheDeadZone) {
  for (const std::string& rig : {kTripod, std::string("follow = {}\n")}) {
    Stage stage(OneCamera(rig + "framing.dead_zone = [0.4, 0.4]"));
    stage.Play(3, Moving([](double t) { return At(std::sin(4 * t), 1 - std::cos(4 * t), 0); }));
    EXPECT_EQ(stage.LargestMove(), 0);
    EXPECT_LT(stage.LargestTurn(), 1e-9);
  }
}

TEST(Framing, TheDeadZoneHoldsOnEachAxisByItself) {
  Stage stage(OneCamera(kTripod + "framing.dead_zone = [0.1, 0.4]"));
  stage.Play(3, Moving([](double t) { return At(5 * t, std::sin(4 * t), 0); }));
  EXPECT_GT(YawOf(stage.pose()), 25);
  for (const Picture& picture : stage.Pictures()) {
    ASSERT_NEAR((picture.shot.pose.rotation * kForward).y, 0, 1e-9);
  }
}

TEST(Framing, TheSafeAreaHoldsHoweverHeavyTheDamping) {
  const auto path = [](double t) { return At(30 * std::sin(2 * t), 10 * std::sin(3 * t), 0); };
  for (const std::string& rig :
       {kTripod, std::string("orbit.pivot_half_life = 0.3\n"), std::string("chase = {}\n")}) {
    Stage stage(
        OneCamera(rig + "framing = { half_life = 9, soft_zone = [2, 2], safe_area = 0.5 }"));
    stage.Play(4, Moving(path));
    double widest = 0;
    for (const TickOutput& tick : stage.ticks) {
      widest = std::max(
          widest, ShareHolding(tick.Find("main")->shot, path(Seconds(tick.time).count()).position));
    }
    EXPECT_LE(widest, 0.5) << rig;
    EXPECT_GT(widest, 0.49);
  }
}

TEST(Framing, EasesInsideTheSoftZoneAndKeepsPaceAtItsEdge) {
  Stage stage(
      OneCamera("tripod.position = [0, 0, -200]\nlens.fov = 10\nframing = { half_life = 50, "
                "soft_zone = [0.3, 0.3] }"));
  stage.Play(2, Moving([](double t) { return At(10 * t, 0, 0); }));
  EXPECT_NEAR(OnScreen(stage.last().shot, {10 * Seconds(stage.ticks.back().time).count(), 0, 0}).x,
              0.3, 0.005);
}

TEST(Framing, LeavesRoomAheadOfAMovingSubject) {
  Stage stage(OneCamera(kTripod + "framing = { lead = 1, half_life = 0 }"));
  stage.Play(5, Moving([](double t) { return At(2 * t, 0, 0); }));
  EXPECT_NEAR(
      OnScreen(stage.last().shot, {2 * Seconds(stage.ticks.back().time).count() + 2, 0, 0}).x, 0,
      1e-3);
}

TEST(Framing, ZoomsToHoldTheSubjectsSizeWithinItsLimits) {
  Stage stage(
      OneCamera(kTripod + "framing = { subject_size = 0.25, subject_height = 2, min_fov = 4 }"));
  for (const double z : {0, 60}) {
    stage.Hold(0.1, At(0, 0, z));
    EXPECT_NEAR(OnScreen(stage.last().shot, {0, 1, z}).y, 0.25, 1e-9);
  }
  stage.Hold(0.1, At(0, 0, 900));
  EXPECT_NEAR(stage.last().shot.lens.fov, 4, 1e-9);
}

TEST(Lens, RollsAndFocusesOnTheSubjectUnlessToldOtherwise) {
  Stage stage(OneCamera(kTripod + "lens.roll = 30"));
  stage.Hold(0.1, At(0, 0, 5));
  EXPECT_NEAR((stage.pose().rotation * kRight).y, 0.5, 1e-9);
  EXPECT_NEAR(stage.last().shot.lens.focus_distance, 25, 1e-9);
  Stage fixed(OneCamera(kTripod + "lens.focus_distance = 3"));
  fixed.Hold(0.1, At(0, 0, 5));
  EXPECT_EQ(fixed.last().shot.lens.focus_distance, 3);
}

}  // namespace
}  // namespace camdirector
