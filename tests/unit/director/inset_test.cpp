#include "support/direction.h"

namespace camdirector {
namespace {

const std::string kInset = "\n[[outputs]]\nname = 'inset'\ndirector.complements = 'program'";

bool IsRaised(const Stage& stage, double time) {
  return stage.ticks.at(std::llround(time * 20)).Find("inset")->worth_showing;
}

TEST(Inset, ShowsTheKillThatCoincidesWithAnotherAndIsRaisedOnlyForIt) {
  Stage stage(Directed("", 4) + kInset, 4);
  stage.Play(6, TwoFights);
  Tell(stage, 6, "kind: 'kill' subject: 1 object: 2 importance: 0.9");
  Tell(stage, 6.1, "kind: 'kill' subject: 3 object: 4 importance: 0.9");
  stage.Play(10, TwoFights);
  EXPECT_EQ(FigureOf(stage, "caught"), 0.5);
  EXPECT_EQ(FigureOf(stage, "caught_whole", "inset"), 1);
  for (const double time : {5.1, 5.5, 6.0, 6.4}) EXPECT_TRUE(IsRaised(stage, time)) << time;
  for (const double time : {1.0, 3.0, 8.0, 11.0}) EXPECT_FALSE(IsRaised(stage, time)) << time;
  EXPECT_THAT(stage.Pictures("program"),
              testing::Each(testing::Field(&Picture::worth_showing, false)));
}

TEST(Inset, StaysDownForAKillThatProgramShowsUnlessAnOperatorHasTakenAnotherCamera) {
  for (const bool taken : {false, true}) {
    Stage stage(Directed("", 4) + kInset, 4);
    if (taken) stage.Operate("take { camera: 'main-4' }");
    stage.Play(6, TwoFights);
    Tell(stage, 6, "kind: 'kill' subject: 1 object: 2 importance: 0.9");
    stage.Play(6, TwoFights);
    EXPECT_EQ(std::ranges::any_of(stage.Pictures("inset"), &Picture::worth_showing), taken);
  }
}

TEST(Inset, ComplementsOnlyAnotherOutputThatIsNoInset) {
  const auto error = [](const std::string& main) {
    return ErrorOf([&] {
      Stage(Directed() + kInset + "\n[[outputs]]\nname = 'b'\ndirector.complements = " + main);
    });
  };
  EXPECT_THAT(error("'b'"), HasSubstr("not another output"));
  EXPECT_THAT(error("'main'"), HasSubstr("not another output"));
  EXPECT_THAT(error("'inset'"), HasSubstr("is an inset itself"));
}

}  // namespace
}  // namespace camdirector
