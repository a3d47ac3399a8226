#include "support/scenery.h"

namespace camdirector {
namespace {

const std::string kRow =
    OneCamera("trackside.positions = [[0, 3, -10], [100, 3, -10], [200, 3, -10]]");

TEST(TracksideRig, HandsACarOnWithOneCutEachBeforeItIsHalfWay) {
  Stage stage(kRow);
  stage.Play(10, Moving([](double t) { return At(20 * t, 0, 0); }));
  EXPECT_EQ(stage.Cuts(), 2);
  EXPECT_EQ(stage.LargestMove(), 0);
  EXPECT_EQ(stage.Pictures()[150].shot.pose.position.x, 100);
}

TEST(TracksideRig, DoesNotTradeACarThatDithersBetweenTwoPosts) {
  Stage stage(kRow);
  stage.Play(10, Moving([](double t) { return At(49 + 1.5 * std::sin(t), 0, 0); }));
  EXPECT_EQ(stage.Cuts(), 0);
}

TEST(TracksideRig, PassesOverAPostThatCannotSeeTheCar) {
  Stage stage(kRow);
  stage.Send(LevelOf({{{-5, 0, -6}, {15, 9, -5}}}));
  stage.Hold(0.1, At(10, 0, 0));
  EXPECT_EQ(stage.pose().position.x, 100);
}

}  // namespace
}  // namespace camdirector
