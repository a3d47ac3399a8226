#include "support/direction.h"

namespace camdirector {
namespace {

TEST(Director, WithNoEventsShowsTheFightAndNotTheCorpseOrTheStroller) {
  for (const int delay : {3, 0}) {
    Stage stage(Directed("", delay), 4);
    stage.Play(8, Fight);
    EXPECT_EQ(ShareOf(stage, {1, 2}), 1);
  }
}

TEST(Director, IsAtAFarKillBeforeItHappensAndSaysWhy) {
  Stage stage(Directed(), 4);
  stage.Play(5, Fight);
  Tell(stage, 5, "kind: 'headshot' subject: 4 importance: 0.9");
  stage.Play(5, Fight);
  EXPECT_EQ(FigureOf(stage, "caught"), 1);
  EXPECT_EQ(stage.ticks[85].PlanOf("program")->shots.front().reason, "headshot: hero4");
  EXPECT_EQ(stage.ticks[55].PlanOf("program")->events.at(0).kind, "headshot");
  for (const TickOutput& tick : stage.ticks) {
    const PlannedShot& shot = tick.PlanOf("program")->shots.front();
    ASSERT_FALSE(shot.reason.empty());
    ASSERT_TRUE(!tick.Find("program")->cut ||
                std::chrono::abs(shot.start - tick.time) < tick.tick_length());
  }
}

TEST(Director, ShowsThePlaceOfAnEventThatHasNoParticipant) {
  Stage stage(Directed(), 4);
  stage.Play(5, Fight);
  Tell(stage, 5, "kind: 'blast' position { x: 90 z: 90 } importance: 1");
  stage.Play(4, Fight);
  EXPECT_LT(ShareHolding(stage.ticks[97].Find("program")->shot, {90, 1, 90}), 0.9);
}

TEST(Director, FindsThePlacesThatSeeThroughALevel) {
  // The fight is in a closed room, with a pillar.
  Stage stage(Directed("max_shot = 3"), 2);
  stage.Send(LevelOf({{{-7, -0.1, -7}, {7, 3, 7}}, {{-1, -1, -1}, {1, 4, 1}}}));
  stage.Play(12, [](double t) { return Poses{{1, Fight(t / 2)[1]}, {2, Fight(t / 2)[2]}}; });
  EXPECT_GT(FigureOf(stage, "someone_visible"), 0.97);
  EXPECT_EQ(FigureOf(stage, "wall_crossings"), 0);
}

TEST(Director, KeepsItsLeastAndLongestShotAndMakesNoJumpCutOrBounce) {
  Stage stage(Directed("min_shot = 1.5\nmax_shot = 2.5\nmax_speed = 0"));
  stage.Play(16, Moving([](double t) { return At(std::sin(t), 0, 0); }));
  const std::vector<double> cuts = CutTimes(stage);
  ASSERT_GE(cuts.size(), 5U);
  const auto eye = [&](double time) {
    return stage.ticks[std::llround(time * 20)].Find("program")->shot.pose.position;
  };
  for (size_t i = 1; i < cuts.size(); ++i) {
    EXPECT_THAT(cuts[i] - cuts[i - 1],
                testing::AllOf(testing::Ge(1.5 - 1e-6), testing::Le(2.5 + 1e-6)));
    const Vec3 subject{std::sin(cuts[i]), 0, 0};
    EXPECT_GT(AngleBetween(eye(cuts[i]) - subject, eye(cuts[i - 1]) - subject), 28);
    EXPECT_GT(glm::distance(eye(cuts[i]), eye(cuts[i - 1] - 0.05)), 3);
  }
}

TEST(Director, CapsTheAirtimeOfOneWhoCriesWolfEverySecond) {
  Stage stage(Directed(), 4);
  for (int second = 1; second <= 24; ++second) {
    stage.Play(1, Fight);
    Tell(stage, second, "kind: 'crash' subject: 4 importance: 0.9");
  }
  EXPECT_GT(ShareOf(stage, {1, 2}, 160), 0.9);
}

TEST(Director, SharesAirtimeAmongEquals) {
  Stage stage(Directed("cameras = ['main']\nmax_shot = 4"), 3);
  stage.Play(27, [](double t) {
    return Poses{{1, At(0, 0, 5 * t)}, {2, At(300, 0, 5 * t)}, {3, At(600, 0, 5 * t)}};
  });
  for (const EntityId id : {1, 2, 3}) EXPECT_GT(ShareOf(stage, {id}), 0.2);
}

TEST(Director, WithNoDelayStaysOnAKillThatItDidNotSeeComing) {
  Stage stage(Directed("live_cameras = ['main']", 0), 4);
  stage.Play(3, Fight);
  const EntityId victim = stage.last("program").subject;
  Tell(stage, 2.99, fmt::format("kind: 'kill' object: {} importance: 0.8", victim));
  stage.Send(fmt::format("despawn {{ id: {} }}", victim));
  stage.Play(2, [&](double t) {
    Poses poses = Fight(t);
    poses.erase(victim);
    return poses;
  });
  EXPECT_THAT(CutTimes(stage),
              testing::ElementsAre(testing::AllOf(testing::Ge(3.49), testing::Le(4))));
}

TEST(Director, IsTheSameEveryTimeAndBlindPastItsForesight) {
  const auto shoot = [](bool with_kill) {
    Stage stage(Directed("foresight = 2\nmax_shot = 3", 5) +
                    "\n[[outputs]]\nname = 'far'\ndirector.cameras = ['main']",
                4);
    stage.Play(6, Fight);
    if (with_kill) Tell(stage, 6, "kind: 'kill' subject: 4 importance: 1");
    stage.Play(5, [&](double t) { return Fight(with_kill ? 2 * t - 6 : t); });
    std::vector<Vec3> views;
    for (const Picture& picture : stage.Pictures("program"))
      views.push_back(picture.shot.pose.position +
                      picture.shot.pose.rotation * kForward * picture.shot.lens.fov);
    return views;
  };
  const auto plain = shoot(false);
  const auto changed = shoot(true);
  const auto first_change = std::ranges::mismatch(plain, changed).in1 - plain.begin();
  EXPECT_GT(first_change, 4 * 20);
  EXPECT_LT(first_change, 5 * 20 + 1);
}

TEST(Director, ShowsNobodyButThoseThatAnOperatorAllows) {
  Stage stage(Directed(), 4);
  stage.Play(4, Fight);
  const size_t restricted = stage.ticks.size();
  stage.Operate("restrict { only { ids: [2, 3, 4] } exclude { names: 'hero2' } }");
  Tell(stage, 4, "kind: 'kill' subject: 1 object: 2 importance: 1");
  stage.Play(4, Fight);
  EXPECT_EQ(ShareOf(stage, {3, 4}, restricted), 1);
  stage.Operate("release {}");
  stage.Play(3, Fight);
  EXPECT_THAT(stage.last("program").subject, testing::AnyOf(1U, 2U));
}

TEST(Director, AHoldStopsItsCutsAndATakeOverrulesItUntilTheOperatorIsGone) {
  Stage stage(Directed("max_shot = 2\nresume_after = 1"), 4);
  stage.Play(4, Fight);
  stage.Operate("hold {}");
  stage.Play(3, Fight);
  EXPECT_EQ(stage.Cuts("program"), 0);
  EXPECT_TRUE(stage.ticks.back().PlanOf("program")->overruled);
  stage.Operate("take { camera: 'main-3' }");
  stage.Play(2, Fight);
  v1::LogEntry leave;
  leave.set_sender(Stage::kOperator);
  leave.mutable_leave();
  stage.Log(leave);
  stage.Play(0.9, Fight);
  EXPECT_EQ(stage.last("program").subject, 3U);
  stage.Play(0.3, Fight);
  EXPECT_THAT(stage.last("program").subject, testing::AnyOf(1U, 2U));
}

TEST(Director, CopesWithAnEmptyWorldANewEpochAndItsOwnRemoval) {
  Stage stage(Directed(), 4);
  stage.Play(4, Standing({}));
  EXPECT_TRUE(stage.last("program").target_lost);
  stage.Play(4, Fight);
  stage.Send("start_epoch {}");
  stage.Play(3.5, [](double t) { return Poses{{1, At(900, 0, t)}, {2, At(903, 0, t)}}; });
  EXPECT_EQ(stage.ticks.back().epoch, 2U);
  EXPECT_GT(stage.last("program").shot.pose.position.x, 850);
  stage.Send("set_config { config { tick_rate: 20 cameras { name: 'a' fly {} } } }");
  EXPECT_EQ(stage.last("program").shot.pose.position, Vec3(0));
}

TEST(Director, PlansAfreshWhenAResumeSkipsPastItsPlan) {
  Stage stage(Directed(), 4);
  stage.Play(5, Fight);
  stage.Send("pause {}");
  stage.Send("resume { time_us: 60000000 }");
  for (int step = 1; step < 80; ++step)
    stage.Send(SnapshotMessage(60 + step / 20.0, Fight(step / 20.0)));
  EXPECT_GT(stage.ticks.back().time, Seconds(60));
  EXPECT_LT(ShareHolding(stage.last("program").shot, stage.last("program").shot.pivot), 1);
  EXPECT_EQ(ShareOf(stage, {1, 2}), 1);
}

TEST(Director, ARunOfKeyEventsCannotStrandItsCameraPastItsShot) {
  Stage stage(Directed("max_shot = 2\nlead_out = 1", 0), 4);
  for (int event = 1; event <= 40; ++event) {
    stage.Play(0.3, Fight);
    Tell(stage, event * 0.3, "kind: 'hit' subject: 1 object: 2 importance: 0.8");
  }
  EXPECT_GE(stage.Cuts("program"), 2);
  EXPECT_GT(FigureOf(stage, "someone_visible"), 0.95);
}

TEST(Director, MarksEveryCutAtAnyTickRate) {
  for (const std::string rate : {"1", "2", "3", "7"}) {
    std::string config = Directed("max_speed = 0\nmax_shot = 2.25");
    Stage stage(config.replace(config.find("20"), 2, rate), 4);
    stage.Play(20, Fight);
    const auto pictures = stage.Pictures("program");
    for (size_t i = 1; i < pictures.size(); ++i) {
      ASSERT_TRUE(pictures[i].cut ||
                  pictures[i].shot.pose.position == pictures[i - 1].shot.pose.position)
          << rate;
    }
    EXPECT_GE(stage.Cuts("program"), 4);
  }
}

TEST(Director, ItsOutputFallsBackByPriorityWhenItsCamerasHaveNobody) {
  Stage stage(Directed("cameras = ['main-1']", 0) +
                  "\n[[cameras]]\nname = 'wide'\npriority = 1\ngroup = {}",
              2);
  stage.Play(1, Standing({{1, {}}, {2, {}}}));
  stage.Send("despawn { id: 1 }");
  stage.Play(1, Standing({{2, {}}}));
  EXPECT_EQ(stage.last("program").shot.pose.position, stage.last("wide").shot.pose.position);
}

}  // namespace
}  // namespace camdirector
