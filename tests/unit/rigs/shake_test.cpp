#include "support/scenery.h"

namespace camdirector {
namespace {

/// Degrees off straight ahead on each tick, with an event some way off at 0.5 s.
std::vector<double> Turns(const std::string& shake, const std::string& event = "kind: 'step'") {
  Stage stage(OneCamera("fly = {}\n" + shake), 0);
  stage.Play(0.5, Standing({}));
  stage.Send("event { time_us: 500000 " + event + " }");
  stage.Play(2.5, Standing({}));
  EXPECT_EQ(stage.LargestMove(), 0);
  std::vector<double> turns;
  for (const Picture& picture : stage.Pictures())
    turns.push_back(DegreesBetween(picture.shot.pose.rotation, kIdentity));
  return turns;
}

TEST(Shake, HandHeldNoiseIsBoundedAndDependsOnItsSeedAlone) {
  const auto turns = Turns("shake = { amplitude = 2, seed = 7 }");
  EXPECT_GT(std::ranges::max(turns), 0.5);
  EXPECT_LT(std::ranges::max(turns), 3);
  EXPECT_EQ(turns, Turns("shake = { amplitude = 2, seed = 7 }"));
  EXPECT_NE(turns, Turns("shake = { amplitude = 2, seed = 8 }"));
}

TEST(Shake, AJoltFadesWithDistanceAndTimeAndIsOnlyForItsKind) {
  const auto jolt = [](const std::string& kind, int metres) {
    return Turns("shake.impulses = [{ kind = 'blast', range = 40 }]",
                 fmt::format("kind: '{}' position {{ x: {} }}", kind, metres));
  };
  const auto near = jolt("blast", 0);
  EXPECT_EQ(near[29], 0);
  EXPECT_GT(std::ranges::max(near), 0.5);
  EXPECT_LT(near.back(), 1e-3);
  EXPECT_NEAR(std::ranges::max(jolt("blast", 20)), std::ranges::max(near) / 4, 0.01);
  EXPECT_EQ(std::ranges::max(jolt("blast", 41)), 0);
  EXPECT_EQ(std::ranges::max(jolt("step", 0)), 0);
}

}  // namespace
}  // namespace camdirector
