#include "support/scenery.h"

namespace camdirector {
namespace {

/// Three cameras that ride along with one car, which drives at 20 m/s.
class Blends : public testing::Test {
 protected:
  static std::string Orbit(const std::string& name, int yaw, int distance) {
    return fmt::format(
        "[[cameras]]\nname = '{}'\norbit = {{ yaw = {}, distance = {}, pivot_half_life = 0 }}\n",
        name, yaw, distance);
  }

  void SetUp() override { Drive(0.5); }
  void Drive(double seconds) {
    stage.Play(seconds, Moving([](double t) { return At(20 * t, 0, 0); }));
  }
  static Vec3 CarAt(const TickOutput& tick) { return {20 * Seconds(tick.time).count(), 0, 0}; }

  bool Shows(const std::string& camera) const {
    return stage.last("program").shot.pose.position == stage.last(camera).shot.pose.position;
  }

  /// The car is in frame throughout, and the camera moves round it with no jump.
  void ExpectSmooth() const {
    for (size_t i = 1; i < stage.ticks.size(); ++i) {
      const Shot& before = stage.ticks[i - 1].Find("program")->shot;
      const Shot& shot = stage.ticks[i].Find("program")->shot;
      ASSERT_LT(glm::distance(shot.pose.position - CarAt(stage.ticks[i]),
                              before.pose.position - CarAt(stage.ticks[i - 1])),
                0.7);
      ASSERT_LT(DegreesBetween(shot.pose.rotation, before.pose.rotation), 5);
      ASSERT_LT(ShareHolding(shot, CarAt(stage.ticks[i])), 0.45);
    }
    EXPECT_EQ(stage.Cuts("program"), 0);
  }

  Stage stage{Orbit("a", 0, 4) + Orbit("b", 170, 8) + Orbit("c", 80, 6) +
              "[[cameras]]\nname = 'map'\nlens.orthographic = true\ngroup = {}\n"
              "[[blends]]\nduration = 1\n[[blends]]\nfrom = 'b'\nto = 'c'\nduration = 0"};
};

TEST_F(Blends, BothCamerasStayLiveAndTheSubjectStaysFramed) {
  stage.Operate("take { camera: 'b' }");
  Drive(0.5);
  EXPECT_NEAR(stage.last("program").blend_share, 0.5, 1e-6);
  EXPECT_NEAR(YawOf(stage.last("program").shot.pose), 85, 1e-6);
  Drive(0.5);
  EXPECT_TRUE(Shows("b"));
  ExpectSmooth();
}

TEST_F(Blends, AReversalAtHalfWayEndsHalfASecondLater) {
  stage.Operate("take { camera: 'b' }");
  Drive(0.5);
  stage.Operate("take { camera: 'a' }");
  Drive(0.5 - 1.0 / 60);
  EXPECT_FALSE(Shows("a"));
  Drive(1.0 / 60);
  EXPECT_TRUE(Shows("a"));
  ExpectSmooth();
}

TEST_F(Blends, AThirdCameraTakesOverWithNoJump) {
  stage.Operate("take { camera: 'b' }");
  Drive(0.5);
  stage.Operate("take { camera: 'c' duration: 1 }");
  Drive(1);
  EXPECT_TRUE(Shows("c"));
  ExpectSmooth();
}

TEST_F(Blends, OneFinishesWhileTheGameIsPaused) {
  stage.Operate("take { camera: 'b' }");
  Drive(0.5);
  stage.Send("pause {}");
  stage.Idle(30);
  EXPECT_EQ(stage.ticks.back().state, v1::FRAME_STATE_PAUSED);
  EXPECT_TRUE(Shows("b"));
  ExpectSmooth();
}

TEST_F(Blends, EachCurveHasItsPace) {
  for (const auto& [curve, share] : std::map<std::string, double>{
           {"LINEAR", 0.25}, {"EASE_IN", 0.0625}, {"EASE_OUT", 0.4375}, {"EASE_IN_OUT", 0.15625}}) {
    stage.Operate("take { camera: 'a' duration: 0 }");
    Drive(0.1);
    stage.Operate("take { camera: 'b' duration: 2 curve: CURVE_" + curve + " }");
    Drive(0.5);
    EXPECT_NEAR(stage.last("program").blend_share, share, 1e-6);
  }
}

TEST_F(Blends, TheRuleForAPairOutranksTheRuleForAll) {
  stage.Operate("take { camera: 'b' }");
  Drive(1);
  stage.Operate("take { camera: 'c' }");
  Drive(1.0 / 60);
  EXPECT_TRUE(Shows("c"));
  EXPECT_EQ(stage.Cuts("program"), 1);
}

TEST_F(Blends, OneThatWouldCrossAWallOrChangeProjectionIsACut) {
  stage.Send(LevelOf({{{-900, 1.9, -0.1}, {900, 9, 0.1}}}));
  Drive(0.1);
  for (const std::string camera : {"b", "map"}) {
    stage.Operate("take { camera: '" + camera + "' }");
    Drive(1.0 / 60);
    EXPECT_TRUE(Shows(camera));
    EXPECT_TRUE(stage.last("program").cut);
  }
}

TEST_F(Blends, ATakeWithNoCameraSwapsProgramAndPreview) {
  stage.Operate("take { camera: 'c' output: 'preview' }");
  stage.Operate("take { duration: 0 }");
  Drive(0.1);
  EXPECT_TRUE(Shows("c"));
  EXPECT_EQ(stage.last("preview").shot.pose.position, stage.last("a").shot.pose.position);
}

}  // namespace
}  // namespace camdirector
