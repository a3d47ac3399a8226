#include "session/keyframe.h"
#include "support/stage.h"

namespace camdirector {
namespace {

const std::string kCameras = R"(
[[cameras]]
name = "main"
follow = {}

[[cameras]]
name = "side"
orbit = {}
)";
const std::string kDirected = kCameras + R"(
[[outputs]]
name = "program"
director = { cameras = ["side"], resume_after = 1 }
)";

Control After(Stage& stage, const std::string& command, double seconds = 0.1) {
  if (!command.empty()) stage.Operate(command);
  stage.Hold(seconds, At(0, 0, 0));
  return stage.last("program").control;
}

TEST(Control, SaysWhoChoosesTheShots) {
  Stage stage(kDirected);
  EXPECT_EQ(After(stage, ""), Control::kDirector);
  EXPECT_EQ(After(stage, "hold {}"), Control::kHeld);
  EXPECT_EQ(After(stage, "take { camera: 'main' }"), Control::kTaken);
  EXPECT_EQ(After(stage, "release {}"), Control::kDirector);
  EXPECT_EQ(stage.last("preview").control, Control::kRules);
  EXPECT_EQ(stage.last("main").control, Control::kNone);
}

TEST(Control, ADirectorThatIsOffLeavesItsShotOnAirAndStaysOff) {
  Stage stage(kDirected);
  After(stage, "");
  EXPECT_EQ(After(stage, "set_director { enabled: false }"), Control::kRules);
  EXPECT_EQ(After(stage, "release {}", 2), Control::kRules);
  EXPECT_EQ(stage.last("program").camera, 1);
  EXPECT_EQ(stage.Cuts("program"), 0);
  EXPECT_TRUE(stage.ticks.back().PlanOf("program")->overruled);
  After(stage, "take { camera: 'main' }");
  EXPECT_EQ(After(stage, "set_director {}"), Control::kDirector);
  EXPECT_EQ(stage.last("program").camera, 1);
}

TEST(Control, AnOutputWithNoDirectorGetsOneWhenItIsTurnedOn) {
  Stage stage(kCameras);
  EXPECT_EQ(After(stage, "set_director { enabled: false }"), Control::kRules);
  EXPECT_EQ(After(stage, "set_director { enabled: true }", 1), Control::kDirector);
  EXPECT_EQ(stage.last("program").camera, -1);
  EXPECT_EQ(stage.last("program").subject, 1);
}

TEST(Control, OnlyALastingTakeOutlivesItsOperator) {
  for (const bool lasting : {false, true}) {
    Stage stage(kDirected);
    After(stage, fmt::format("lasting: {} take {{ camera: 'main' }}", lasting));
    stage.Log(LeaveEntry(Stage::kOperator, false));
    EXPECT_EQ(After(stage, "", 2), lasting ? Control::kTaken : Control::kDirector);
  }
}

TEST(Control, ALastingTakeOutlivesAnotherOperatorsRestriction) {
  Stage stage(kDirected);
  After(stage, "lasting: true take { camera: 'main' }");
  After(stage, "restrict { only { ids: 1 } }");
  stage.Log(LeaveEntry(Stage::kOperator, false));
  EXPECT_EQ(After(stage, "", 2), Control::kTaken);
}

TEST(Control, AHeldFreePlaceOutlastsItsDirectorAndThenGivesWayToACameraOnItsSubject) {
  Stage stage("[[cameras]]\nname = 'far'\nfly = {}\n" + kCameras +
              "[[outputs]]\nname = 'program'\ndirector = {}");
  After(stage, "", 1);
  After(stage, "hold {}");
  const int cuts = stage.Cuts("program");
  EXPECT_EQ(After(stage, "set_director { enabled: false }", 1), Control::kHeld);
  EXPECT_EQ(stage.Cuts("program"), cuts);
  EXPECT_EQ(After(stage, "release {}"), Control::kRules);
  EXPECT_EQ(stage.last("program").camera, 1);
}

}  // namespace
}  // namespace camdirector
