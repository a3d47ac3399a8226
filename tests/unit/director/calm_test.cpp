#include "support/direction.h"

namespace camdirector {
namespace {

/// Entity 1 runs a zigzag at 9 m/s and is thrown 6 m into the air every 3 s. 2 stands in its way.
Poses Leaping(double t) {
  const double flight = std::fmod(t, 3) / 1.2;
  const double height = flight < 1 ? 24 * flight * (1 - flight) : 0;
  return {{1, At(9 * std::abs(std::fmod(t, 4) - 2), height, 0, 90)}, {2, At(9, 0, 2, 180)}};
}

TEST(Calm, NoLeapAndNoKillWhipsTheCamera) {
  Stage stage(Directed("", 4), 2);
  for (int round = 1; round <= 6; ++round) {
    stage.Play(3.3, Leaping);
    Tell(stage, round * 3.3,
         fmt::format("kind: 'kill{}' subject: 2 object: 1 importance: 1", round));
  }
  EXPECT_LT(FigureOf(stage, "worst_jolt"), 500);
  EXPECT_LT(FigureOf(stage, "turn_acceleration_rms"), 100);
  EXPECT_EQ(FigureOf(stage, "caught"), 1);
}

TEST(Calm, ASubjectsNameStaysLongEnoughToBeRead) {
  Stage stage(Directed(), 4);
  for (int hit = 1; hit <= 30; ++hit) {
    stage.Play(0.7, TwoFights);
    Tell(stage, hit * 0.7,
         fmt::format("kind: 'hit{}' subject: {} importance: 0.8", hit, 1 + hit * 3 % 4));
  }
  EXPECT_EQ(FigureOf(stage, "flickers"), 0);
  EXPECT_LT(ShareOf(stage, {stage.last("program").subject}), 0.9);
}

/// Round a block 12 m square, at 8 m/s, with a flick of the view every quarter second.
Pose RoundTheBlock(double t) {
  const double sides = t * 8 / 16;
  const Vec3 place = RotationOf({.yaw = 90 * std::floor(sides)}) *
                     Vec3(-8, 0, 16 * (sides - std::floor(sides)) - 8);
  return {place, RotationOf({.yaw = 90 * std::floor(sides) + (std::fmod(t, 0.5) < 0.25 ? 60 : 0)})};
}

TEST(Calm, WithNoDelayItKeepsUpWithARunnerInCorridors) {
  Stage stage(Directed("", 0));
  stage.Send(LevelOf({{{-10, -0.1, -10}, {10, 4, 10}}, {{-6, -1, -6}, {6, 5, 6}}}));
  stage.Play(24, Moving(RoundTheBlock));
  EXPECT_GT(FigureOf(stage, "someone_visible"), 0.9);
  EXPECT_LT(FigureOf(stage, "turn_acceleration_rms"), 400);
  EXPECT_LT(FigureOf(stage, "move_acceleration_rms"), 50);
  EXPECT_EQ(FigureOf(stage, "wall_crossings"), 0);
}

TEST(Shares, EachCameraGetsAboutItsShareOfTheTime) {
  Stage stage(Directed("cameras = ['main', 'wide']\nfree_places = true\nmax_shot = 6\n"
                       "shares = [{ camera = 'main', share = 0.5 }, "
                       "{ camera = 'wide', share = 0.25 }]") +
                  "\n[[cameras]]\nname = 'wide'\ngroup = {}",
              2);
  stage.Play(120, [](double t) { return Poses{{1, Fight(t)[1]}, {2, Fight(t)[2]}}; });
  std::map<char, double> shares;  // by a camera's first letter
  for (const TickOutput& tick : stage.ticks) {
    const CameraHandle& camera = tick.PlanOf("program")->shots.front().camera;
    shares[camera.empty() ? ' ' : camera.name()[0]] += 1 / static_cast<double>(stage.ticks.size());
  }
  EXPECT_NEAR(shares['m'], 0.5, 0.12);
  EXPECT_NEAR(shares['w'], 0.25, 0.12);
  EXPECT_NEAR(shares[' '], 0.25, 0.12);
}

TEST(Shares, AreOfTheDirectorsCamerasAndNoMoreThanAllTheTime) {
  const auto error = [](const std::string& keys) {
    return ErrorOf([&] { Stage(Directed(keys), 1); });
  };
  const std::string shares = "shares = [{ camera = 'main', share = 0.8 }]\n";
  EXPECT_THAT(error(shares), HasSubstr("not among the director's cameras"));
  EXPECT_THAT(error(shares + "cameras = ['main']\neyes_share = 0.3"), HasSubstr("add up to 1.1"));
}

}  // namespace
}  // namespace camdirector
