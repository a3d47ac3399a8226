#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kRankedCameras = R"(
[[cameras]]
name = "wide"
priority = 0
group = {}

[[cameras]]
name = "one"
priority = 2
targets.ids = [1]
chase = {}

[[cameras]]
name = "two"
targets.ids = [2]
chase = {}
)";

const Stage::Script kBoth = Standing({{1, {}}, {2, At(5, 0, 0)}});
const Stage::Script kSecond = Standing({{2, At(5, 0, 0)}});

std::string OnAir(const Stage& stage, const std::string& output = "program") {
  return stage.ticks.back().feeds->names.at(stage.last(output).camera);
}

TEST(Selector, FallsBackAfterItsPatienceAndReturnsWithTheTarget) {
  Stage stage(kRankedCameras, 2);
  stage.Play(0.1, kBoth);
  EXPECT_EQ(OnAir(stage), "one");
  stage.Send("despawn { id: 1 }");
  stage.Play(0.4, kSecond);
  EXPECT_EQ(OnAir(stage), "one");
  stage.Play(0.2, kSecond);
  EXPECT_EQ(OnAir(stage), "wide");
  stage.Send("spawn { id: 1 }");
  stage.Play(0.1, kBoth);
  EXPECT_EQ(OnAir(stage), "one");
  EXPECT_EQ(stage.Cuts("program"), 2);
}

TEST(Selector, ATakeOutranksPrioritiesUntilItIsReleased) {
  Stage stage(kRankedCameras, 2);
  stage.Operate("take { camera: 'two' }");
  stage.Play(1, kBoth);
  EXPECT_EQ(OnAir(stage), "two");
  stage.Operate("release {}");
  stage.Play(0.1, kBoth);
  EXPECT_EQ(OnAir(stage), "one");
}

TEST(Selector, ASequenceKeepsTimeAndSkipsACameraWithNoTarget) {
  Stage stage(kRankedCameras +
                  "[[outputs]]\nname = 'screen'\nsequence = [{ camera = 'two', hold = 1 }, { "
                  "camera = 'one', hold = 9 }, { camera = 'wide', hold = 2 }]",
              2);
  std::vector<std::string> shown;
  for (int second = 0; second < 5; ++second) {
    stage.Play(1, kSecond);
    shown.push_back(OnAir(stage, "screen"));
  }
  EXPECT_THAT(shown, testing::ElementsAre("two", "wide", "wide", "two", "wide"));
  EXPECT_EQ(stage.Cuts("screen"), 3);
  EXPECT_EQ(stage.Cuts("program"), 0);
}

TEST(Selector, ACommandThatCannotBeAppliedIsRefused) {
  Stage stage(kRankedCameras + "[[blends]]\nto = 'two'", 2);
  const auto error = [&](const std::string& text) { return ErrorOf([&] { stage.Operate(text); }); };
  EXPECT_THAT(error("take { camera: 'one' output: 'x' }"),
              HasSubstr("the outputs are program, preview"));
  EXPECT_THAT(error("take { camera: 'preview' }"), HasSubstr("there is no camera"));
  EXPECT_THAT(error("take { camera: 'one' duration: nan }"), HasSubstr("out of range"));
  EXPECT_THAT(error("remove_camera { camera: 'two' }"), HasSubstr("is named by blends[0].to"));
}

}  // namespace
}  // namespace camdirector
