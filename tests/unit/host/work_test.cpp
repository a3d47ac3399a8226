#include "support/simulated_room.h"

namespace camdirector {
namespace {

/// Each reading is `step` later than the last, so every piece of work that is timed costs that.
std::function<Seconds()> Ticking(const Seconds& step) {
  return [&step, now = Seconds(1)]() mutable { return now += step; };
}

std::string OpenCopy(int number) {
  return fmt::format("sequence: {0} open_camera {{ name: 'c{0}' copy_of: 'main' }}", number);
}

TEST(WatcherBudget, PrivateCamerasBeyondItAreClosedWithAMessageAndFeedsGoOn) {
  const Seconds cost{0.003};
  Usage usage;
  SimulatedRoom room({.stopwatches = {.cpu = Ticking(cost)}}, &usage);
  const ClientPtr game = room.Publisher(kFollow);
  const ClientPtr fan = room.Watcher();
  const ClientPtr greedy = room.Join("role: ROLE_SPECTATOR");
  for (int i = 1; i <= 8; ++i) room.Send(greedy, OpenCopy(i));
  room.Stream(game, 0, 10);

  // Half of a tick at 60 Hz has room for two.
  const auto errors = greedy->All(v1::ServerMessage::kError);
  ASSERT_EQ(errors.size(), 6);
  for (const auto& [at, message] : errors) {
    EXPECT_EQ(message.error().code(), v1::CODE_LIMIT);
    EXPECT_THAT(message.error().message(), HasSubstr(fmt::format("private camera \"c{}\" is closed",
                                                                 message.error().sequence())));
    EXPECT_THAT(message.error().message(), HasSubstr("--max-watcher-work-percent"));
  }
  EXPECT_THAT(usage.metrics.Text({}), HasSubstr("watcher_work_shed_total 6"));
  greedy->heard.clear();
  room.Stream(game, 10, 11);
  EXPECT_NEAR(greedy->Frames().size(), 2 * 60, 2);
  EXPECT_EQ(fan->Frames().size(), fan->last_frame().tick() + 1);
}

TEST(WatcherBudget, ASpectatorsEntityStreamsCountButNotTheCrewsOrSharedOnes) {
  const Seconds cost{0.003};
  SimulatedRoom room({.stopwatches = {.cpu = Ticking(cost)}});
  const ClientPtr game = room.Publisher(OneCamera("slots = 8\nfollow = {}"));
  const ClientPtr crew = room.Join("role: ROLE_CREW");
  std::vector<ClientPtr> crowd;
  for (int i = 1; i <= 8; ++i) {
    room.Send(crew, fmt::format("subscribe {{ feed: 'main-{}' entities: true }}", i));
    room.Send(crowd.emplace_back(room.Join("role: ROLE_SPECTATOR")),
              "subscribe { feed: 'program' entities: true }");
  }
  room.Stream(game, 0, 2);
  for (const ClientPtr& fan : crowd) EXPECT_EQ(fan->Errors(), "");

  const ClientPtr greedy = room.Join("role: ROLE_SPECTATOR");
  for (int i = 1; i <= 8; ++i)
    room.Send(greedy, fmt::format("subscribe {{ feed: 'main-{}' entities: true }}", i));
  room.Stream(game, 2, 8);
  EXPECT_THAT(greedy->Errors(), HasSubstr("the entity stream of \"main-"));
  EXPECT_EQ(crew->Errors(), "");
  greedy->heard.clear();
  room.Stream(game, 8, 9);
  EXPECT_NEAR(greedy->Frames().size(), 8 * 60, 8);
  EXPECT_LE(greedy->All(v1::ServerMessage::kEntityFrame).size(), 2 * 61);
}

TEST(WatcherBudget, AFloodOfRequestsKeepsNoOtherWatcherWaiting) {
  const Seconds cost{0.003};
  SimulatedRoom room({.stopwatches = {.cpu = Ticking(cost)}});
  const ClientPtr game = room.Publisher(kFollow);
  std::vector<ClientPtr> crowd;
  for (int i = 0; i < 9; ++i) crowd.push_back(room.Join("role: ROLE_SPECTATOR"));
  for (size_t i = 0; i < crowd.size(); i += 2) {
    for (int n = 0; n < 300; ++n)
      room.Send(crowd[i], "open_camera { name: 'x' copy_of: 'absent' }");
  }
  for (size_t i = 1; i < crowd.size(); i += 2) room.Send(crowd[i], "retarget { camera: 'x' }");
  room.Stream(game, 0, 1);
  for (size_t i = 1; i < crowd.size(); i += 2)
    EXPECT_THAT(crowd[i]->Errors(), HasSubstr("not a private camera"));
}

TEST(WatcherBudget, OneThatIsKnownToBeCheapRunsWhileItIsOverdrawn) {
  Seconds cost{1e-5};
  const HostOptions options{.stopwatches = {.cpu = Ticking(cost)}};
  WatcherBudget budget(options);
  WatcherBudget::Cost cheap;
  WatcherBudget::Cost costly;
  WatcherBudget::Cost untried;
  const auto runs = [&](WatcherBudget::Cost& whose) { return budget.TrySpend(whose, [] {}); };
  budget.BeginTick(Seconds(0.02), 0);
  EXPECT_TRUE(runs(cheap));
  cost = Seconds(0.2);
  EXPECT_TRUE(runs(costly));
  budget.BeginTick(Seconds(0.02), 0);
  EXPECT_FALSE(runs(costly));
  EXPECT_FALSE(runs(untried));
  EXPECT_TRUE(runs(cheap));
}

TEST(WatcherBudget, ItGivesWayToABusySession) {
  const HostOptions options;
  WatcherBudget budget(options);
  for (const auto& [load, share] : {std::pair(0.1, 0.5), {0.6, 0.3}, {3.0, 0.1}}) {
    budget.BeginTick(Seconds(1), load);
    EXPECT_NEAR(budget.allowance().count(), share, 1e-9);
  }
}

std::string Groups(int count) {
  std::string toml = "delay = 6\n";
  for (int i = 0; i < count; ++i)
    toml += fmt::format("[[cameras]]\nname = 'g{}'\ngroup = {{}}\nframing.foresight = 6\n", i);
  return toml;
}

TEST(GroupWork, AConfigThatCouldNeverKeepUpIsRefusedWithTheCauseButALighterOneNeverIs) {
  SimulatedRoom room({.limits = {.group_work = 1}});
  const ClientPtr game = room.Publisher(Groups(8));
  for (int id = 2; id <= 1000; ++id) room.Send(game, fmt::format("spawn {{ id: {} }}", id));
  room.Send(game, fmt::format("set_config {{ toml: {:?} }}", Groups(7)));
  room.Send(game, "put_camera { camera { name: 'g0' group {} } }");
  room.Send(game, "put_camera { camera { name: 'one' follow {} } }");
  EXPECT_EQ(game->Errors(), "");
  room.Send(game, fmt::format("set_config {{ toml: {:?} }}", Groups(9)));
  room.Send(game, "put_camera { camera { name: 'more' group {} } }");
  EXPECT_EQ(game->All(v1::ServerMessage::kError).size(), 2);
  EXPECT_THAT(game->Errors(), HasSubstr("with these 1000 entities the groups would frame"));
  EXPECT_THAT(game->Errors(), HasSubstr("raise --max-group-work"));
}

TEST(LevelOverlap, TrianglesThatLieOverOneAnotherAreRefusedAndAsManySideBySideAreNot) {
  for (const double size : {1.0, 5000.0}) {
    v1::ClientMessage message;
    v1::SetLevel& level = *message.mutable_set_level();
    for (uint32_t i = 0; i < 5000; ++i) {
      const double x = i * 0.3;
      for (const double part : {x - size, -size, 0.0, x + size, -size, size, x, size, -size})
        level.add_vertices(part);
      for (const uint32_t corner : {0, 1, 2}) level.add_triangles(3 * i + corner);
    }
    SimulatedRoom room;
    const ClientPtr game = room.Publisher(kFollow);
    room.Send(game, message);
    EXPECT_EQ(game->Errors(), size == 1 ? ""
                                        : "about 5000 of the level's triangles lie over one "
                                          "another, too many to search in real "
                                          "time and more than the 4000 allowed; use the collision "
                                          "mesh, or raise --max-level-overlap\n");
  }
}

}  // namespace
}  // namespace camdirector
