#include "support/stage.h"

namespace camdirector {
namespace {

double TotalTurn(const Stage& stage) {
  const std::vector<Picture> pictures = stage.Pictures();
  double total = 0;
  for (size_t i = 1; i < pictures.size(); ++i) {
    total += ShortTurn(YawOf(pictures[i - 1].shot.pose), YawOf(pictures[i].shot.pose));
  }
  return total;
}

TEST(Steering, AnAbsoluteYawGoesTheShortWayByInputOrByConfig) {
  for (const std::string rig : {"follow", "orbit", "fly"}) {
    for (const auto& [from, to, turn] : {std::tuple(179, -179, 2), std::tuple(0, 350, -10)}) {
      for (const std::string& command :
           {fmt::format("steer {{ camera: 'main' yaw: {} }}", to),
            fmt::format("put_camera {{ camera {{ name: 'main' {} {{ yaw: {} }} }} }}", rig, to)}) {
        Stage stage(OneCamera(fmt::format("{} = {{ yaw = {} }}", rig, from)));
        stage.Hold(0.1, At(0, 0, 0));
        stage.Operate(command);
        stage.Hold(3, At(0, 0, 0));
        EXPECT_NEAR(TotalTurn(stage), turn, 0.01) << rig << ": " << command;
        EXPECT_EQ(stage.Cuts(), 0);
      }
    }
  }
}

TEST(Steering, AFastTurnUnderHeavySmoothingNeverRollsOrReverses) {
  for (const char* rig : {"orbit = { turn_rate = 720, angle_half_life = 2 }",
                          "follow = { turn_rate = 720, yaw_half_life = 2 }"}) {
    Stage stage(OneCamera(rig));
    stage.Hold(0.1, At(0, 0, 0));
    for (int tick = 0; tick < 180; ++tick) {
      const double before = YawOf(stage.pose());
      stage.Operate("steer { camera: 'main' look_x: 1 }");
      stage.Hold(1.0 / 60, At(0, 0, 0));
      ASSERT_GT(ShortTurn(before, YawOf(stage.pose())), 0);
      ASSERT_NEAR((stage.pose().rotation * kRight).y, 0, 1e-12);
    }
  }
}

TEST(Steering, AStickSentAt20HzIsSmoothAndStopsWhenItsSenderVanishes) {
  Stage stage(OneCamera("fly = {}"));
  stage.Hold(1.0 / 60, At(0, 0, 0));
  for (int packet = 0; packet < 20; ++packet) {
    stage.Operate("steer { camera: 'main' look_x: 1 }");
    stage.Hold(0.05, At(0, 0, 0));
  }
  EXPECT_NEAR(TotalTurn(stage), 90, 1e-6);
  EXPECT_NEAR(stage.LargestTurn(), 1.5, 1e-6);
  stage.Hold(2, At(0, 0, 0));
  EXPECT_NEAR(TotalTurn(stage), 90 + 90 * 0.2, 1e-6) << "250 ms from the last packet";
}

TEST(Steering, MouseTurnsAddUpApplyOnceAndAreEchoed) {
  Stage stage(OneCamera("orbit = { angle_half_life = 1 }"));
  stage.Hold(0.1, At(0, 0, 0));
  stage.Operate("steer { camera: 'main' turn_yaw: 10 turn_pitch: 5 number: 7 }");
  stage.Operate("steer { camera: 'main' turn_yaw: 15 number: 8 }");
  for (int tick = 0; tick < 3; ++tick) {
    stage.Hold(1.0 / 60, At(0, 0, 0));
    EXPECT_LT(DegreesBetween(stage.pose().rotation, RotationOf({25, 20})), 1e-9);
    EXPECT_EQ(stage.last().input_number, 8U);
  }
}

}  // namespace
}  // namespace camdirector
