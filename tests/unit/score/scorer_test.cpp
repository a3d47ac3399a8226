#include "score/scorer.h"

#include "support/scenery.h"

namespace camdirector {
namespace {

std::map<std::string, double> FiguresOf(const Stage& stage, std::string* text = nullptr) {
  Scorer scorer("main", "hero1", 1.75);
  for (const TickOutput& tick : stage.ticks) scorer.Add(tick);
  const Report report = scorer.Finish();
  if (text != nullptr) *text = FormatReport(report, false);
  std::map<std::string, double> figures;
  for (const auto& figure : report.figures) figures[figure.name] = figure.value;
  return figures;
}

TEST(Scorer, MeasuresASteadyCircleAndLeavesCutsOut) {
  // 2 radians a second on a radius of 5 m.
  Stage stage(OneCamera("first_person.offset = [0, 0, 0]"));
  const auto circling = [](double t) {
    return At(5 * std::sin(2 * t) + (t < 1   ? 0
                                     : t < 2 ? 90
                                             : 180),
              0, 5 * std::cos(2 * t), glm::degrees(2 * t));
  };
  stage.Play(5, Moving(circling));
  auto figures = FiguresOf(stage);
  EXPECT_NEAR(figures["turn_speed_rms"], glm::degrees(2.0), 0.01);
  EXPECT_NEAR(figures["turn_acceleration_rms"], glm::degrees(4.0), 0.1);
  EXPECT_NEAR(figures["fastest_move"], 10, 0.01);
  EXPECT_NEAR(figures["move_acceleration_rms"], 20, 0.01);
  EXPECT_EQ(figures["cuts"], 2);
  EXPECT_EQ(figures["short_shots"], 1);
  EXPECT_NEAR(figures["longest_shot_s"], 3, 0.02);
}

TEST(Scorer, AnEventIsCaughtOnlyIfSeenAndUncutAndTheReportNamesTheOthers) {
  Stage stage(OneCamera("tripod = { position = [0, 1, -10], look_at = [0, 1, 0] }"), 3);
  stage.Send(LevelOf({{{2, -1, -3}, {9, 9, -2}}}));
  const auto standing = Standing({{1, {}}, {2, At(5, 0, 0)}, {3, At(-3, 0, 0)}});
  for (const std::string who :
       {"subject: 1 object: 3", "subject: 1 object: 2", "subject: 2", "subject: 3"}) {
    stage.Play(2, standing);
    stage.Send("event { kind: 'kill' importance: 0.8 " + who + " }");
  }
  stage.Operate("snap {}");
  stage.Play(1, standing);
  std::string text;
  auto figures = FiguresOf(stage, &text);
  EXPECT_EQ(figures["caught"], 0.5);
  EXPECT_EQ(figures["caught_whole"], 0.25);
  EXPECT_EQ(figures["subject_seen"], 1);
  EXPECT_THAT(text, HasSubstr("5.98 s  \"kill\" \"hero2\" is not seen"));
  EXPECT_THAT(text, HasSubstr("7.98 s  \"kill\" \"hero3\" is broken by a cut"));
}

TEST(Scorer, CountsATripThroughAWall) {
  Stage stage(OneCamera("follow = {}\nwalls.mode = 'off'"));
  stage.Send(LevelOf({{{2.01, -1, -12}, {4.01, 9, -8}}}));
  stage.Play(1, Moving([](double t) { return At(6 * t, 0, 0); }));
  EXPECT_EQ(FiguresOf(stage)["wall_crossings"], 2);
}

}  // namespace
}  // namespace camdirector
