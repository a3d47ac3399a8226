#include "score/scorer.h"
#include "support/scenery.h"

namespace camdirector {
namespace {

Pose Strolling(double t) { return At(2 * t, 0, std::sin(t), 30 * t); }

std::string WarningsOf(const Stage& stage) {
  std::string text;
  for (const Notice& notice : stage.notices) {
    if (notice.message.has_warning()) text += notice.message.warning().message() + "\n";
  }
  return text;
}

TEST(Height, WhereTheOriginLiesMakesNoDifferenceToAnyRig) {
  for (const std::string& rig : TargetRigs()) {
    Stage at_feet(OneCamera(rig));
    Stage in_middle(OneCamera(rig));
    at_feet.Send("spawn { id: 1 tags: 'hero' height: 2 }");
    in_middle.Send("spawn { id: 1 tags: 'hero' height: 2 origin_share: 0.5 }");
    for (Stage* stage : {&at_feet, &in_middle})
      stage->Send(LevelOf({{{-50, -1, -50}, {50, 0, 50}}, {{-50, 2.2, -50}, {50, 3, 50}}}));
    at_feet.Play(1, Moving(Strolling));
    in_middle.Play(1, Moving([](double t) {
                     return Pose{Strolling(t).position + kUp, Strolling(t).rotation};
                   }));
    EXPECT_THAT(in_middle.pose().position, IsNear(at_feet.pose().position, 1e-6)) << rig;
    if (in_middle.last().shot.anchor.entity == 0) continue;
    EXPECT_NEAR(in_middle.last().shot.anchor.position.y, 1, 1e-9)
        << "a client knows it by its origin";
  }
}

TEST(Height, IsRefusedByNameIfItMakesNoSense) {
  Stage stage(kFollow);
  EXPECT_THAT(ErrorOf([&] { stage.Send("spawn { id: 1 height: 0 }"); }),
              HasSubstr("height, in metres, is 0"));
  EXPECT_THAT(ErrorOf([&] { stage.Send("spawn { id: 1 height: 2 origin_share: 50 }"); }),
              HasSubstr("origin_share is 50"));
  EXPECT_THAT(ErrorOf([&] { stage.Send("spawn { id: 1 origin_share: 0.5 }"); }),
              HasSubstr("give that too"));
}

TEST(Height, TheSightLineOfATallSubjectPassesOverAWallThatHidesAPerson) {
  const auto room_behind = [](const char* spawn) {
    Stage stage(OneCamera("orbit = { distance = 12, offset = [0, 2, 0] }\nwalls.min_distance = 0"));
    stage.Send(spawn);
    stage.Send(LevelOf({{{-50, 0, -4}, {50, 3, -3}}}));
    stage.Hold(0.5, At(0, 0, 0));
    return -stage.pose().position.z;
  };
  EXPECT_LT(room_behind("spawn { id: 1 tags: 'hero' }"), 3);
  EXPECT_GT(room_behind("spawn { id: 1 tags: 'hero' height: 6 }"), 11);
}

TEST(Height, TheDirectorShowsAGiantAndAMouseInOneMatchEachAtItsOwnSize) {
  Stage stage(
      "tick_rate = 20\ndelay = 3\n" + kFollow + "\n[[outputs]]\nname = 'program'\ndirector = {}",
      2);
  stage.Send("spawn { id: 1 name: 'giant' height: 30 origin_share: 0.5 }");
  stage.Send("spawn { id: 2 name: 'mouse' height: 0.1 }");
  const auto script = [](double t) {
    return std::map<EntityId, Pose>{{1, At(900, 15, 5 * t)}, {2, At(0, 0, t / 20)}};
  };
  for (int i = 0; i < 4; ++i) {
    stage.Play(i == 0 ? 1 : 4, script);
    stage.Send(fmt::format("event {{ time_us: {} kind: 'roar' subject: {} importance: 1 }}",
                           (4 * i + 5) * 1'000'000, i % 2 + 1));
  }
  stage.Play(9, script);
  Scorer scorer("program", "", kPersonHeight);
  for (const TickOutput& tick : stage.ticks) scorer.Add(tick);
  std::map<std::string, double> figures;
  for (const auto& figure : scorer.Finish().figures) figures[figure.name] = figure.value;
  EXPECT_EQ(figures["key_events"], 4);
  EXPECT_EQ(figures["caught"], 1);
}

/// The camera's least distance behind a subject, with blocks between the two.
double LeastRoom(const std::vector<Solid>& blocks, const std::function<double(double)>& x) {
  Stage stage(
      OneCamera("orbit = { distance = 7, pitch = 0, min_pitch = 0, offset = [0, 1.2, 0] }"));
  stage.Send(LevelOf(blocks));
  stage.Play(4, Moving([&](double t) { return At(x(t), 0, 0); }));
  double least = INFINITY;
  for (const Picture& picture : stage.Pictures())
    least = std::min(least, -picture.shot.pose.position.z);
  return least;
}

TEST(ThinBlockers, PullNoCameraInAtAnySpeedOrDistanceUnlessTheyStayOrAreWide) {
  for (const double z : {-1.0, -3.0, -5.5}) {
    for (const double speed : {1.0, 4.0, 30.0}) {
      for (const double width : {0.02, 0.25}) {
        EXPECT_GT(LeastRoom({{{2, 0, z - width}, {2 + width, 6, z}}},
                            [&](double t) { return speed * t; }),
                  6.99)
            << z << " " << speed << " " << width;
      }
    }
  }
  EXPECT_LT(
      LeastRoom({{{2, 0, -3.1}, {2.1, 6, -3}}}, [](double t) { return std::min(2 * t, 2.05); }), 3);
  EXPECT_LT(LeastRoom({{{2, 0, -3.1}, {4, 6, -3}}}, [](double t) { return 8 * t; }), 3);
}

TEST(ClipDistances, HoldWhatIsFramedUnlessTheyWereSet) {
  Stage far(OneCamera("tripod.position = [0, 0, -9000]"));
  far.Hold(2, At(0, 0, 0));
  EXPECT_GT(far.last().shot.lens.far_clip, 9000);
  Stage near(OneCamera("tripod.position = [0, 0, -0.05]"));
  near.Hold(2, At(0, 0, 0));
  EXPECT_LT(near.last().shot.lens.near_clip, 0.05);
  EXPECT_EQ(WarningsOf(far) + WarningsOf(near), "");

  Stage set(OneCamera("tripod.position = [0, 0, -90]\nlens.far_clip = 50"));
  set.Hold(5, At(0, 0, 0));
  EXPECT_EQ(set.last().shot.lens.far_clip, 50);
  EXPECT_THAT(WarningsOf(set),
              testing::MatchesRegex("at 1\\.[0-9] s, camera \"main\" has its subject past a clip "
                                    "distance; [^\n]*far_clip[^\n]*\n"));
}

TEST(PictureWarnings, NameACameraUnderALevelsFloorOnceAndAgainAfterAnEditThatDoesNotHelp) {
  Stage stage(OneCamera("tripod.position = [0, -3, -9]"));
  stage.Send(LevelOf({{{-50, -1, -50}, {50, 0, 50}}}));
  stage.Hold(0.5, At(0, 0, 0));
  EXPECT_EQ(WarningsOf(stage), "");
  const auto count_after = [&](const std::string& place) {
    if (!place.empty())
      stage.Operate("put_camera { camera { name: 'main' tripod { position: " + place + " } } }");
    stage.Hold(3, At(0, 0, 0));
    return std::ranges::count(WarningsOf(stage), '\n');
  };
  EXPECT_EQ(count_after(""), 1);
  EXPECT_THAT(WarningsOf(stage), HasSubstr("camera \"main\" is under the floor"));
  EXPECT_EQ(count_after("[0, -2, -9]"), 2);
  EXPECT_EQ(count_after("[0, 2, -9]"), 2);
}

}  // namespace
}  // namespace camdirector
