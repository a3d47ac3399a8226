#include <gmock/gmock.h>

#include "support/simulated_room.h"

namespace camdirector {
namespace {

using ::testing::HasSubstr;

constexpr const char* kFollowAnyone = "[[cameras]]\nname = 'main'\nfollow = {}";

std::vector<uint64_t> TicksOf(const ClientPtr& client) {
  std::vector<uint64_t> ticks;
  for (const auto& heard : client->Frames()) ticks.push_back(heard.message.frame().tick());
  return ticks;
}

TEST(Cadence, BatchesHoldEveryPoseInASixthOfTheWrites) {
  SimulatedRoom room;
  const ClientPtr prompt = room.Watcher();
  const ClientPtr batched = room.Watcher("ROLE_SPECTATOR", "batch: 0.1");
  const ClientPtr game = room.Publisher(kFollowAnyone);
  room.Stream(game, 0, 10);
  room.Send(game, "end {}");
  room.Wait(1);
  EXPECT_EQ(TicksOf(batched), TicksOf(prompt));
  EXPECT_NEAR(prompt->writes, 600, 5);
  EXPECT_NEAR(batched->writes, 100, 5);
  const auto late = batched->Frames();
  const auto early = prompt->Frames();
  for (size_t i = 0; i < late.size(); ++i) ASSERT_LT(late[i].at - early[i].at, 0.1);
}

TEST(Cadence, SpectatorsTakeTurnsToGetTheirBatches) {
  SimulatedRoom room;
  const ClientPtr first = room.Watcher("ROLE_SPECTATOR", "batch: 0.1");
  const ClientPtr second = room.Watcher("ROLE_SPECTATOR", "batch: 0.1");
  room.Stream(room.Publisher(kFollowAnyone), 0, 2);
  EXPECT_NE(first->Frames().at(60).at, second->Frames().at(60).at);
}

TEST(Cadence, ALowerRateKeepsBothSidesOfACutAndTheLastPose) {
  SimulatedRoom room;
  const ClientPtr all = room.Watcher();
  const ClientPtr few = room.Watcher("ROLE_SPECTATOR", "max_rate: 2 entities: true");
  const ClientPtr game = room.Publisher(kFollowAnyone);
  room.Send(game, "at_time_us: 700000 snap {}");
  room.Send(game, "at_time_us: 800000 snap {}");
  room.Stream(game, 0, 1.25);
  room.Send(game, "end {}");
  room.Wait(1);
  EXPECT_THAT(TicksOf(few), ::testing::ElementsAre(0, 30, 41, 42, 47, 48, 60, 72));
  EXPECT_EQ(few->Cuts(), 2);
  EXPECT_EQ(few->All(v1::ServerMessage::kEntityFrame).size(), few->Frames().size());
  for (const auto& heard : few->Frames()) {
    EXPECT_EQ(heard.message.SerializeAsString(),
              all->Frames().at(heard.message.frame().tick()).message.SerializeAsString());
  }
}

TEST(Cadence, TheLateFrameBeforeACutCostsAnotherFeedNone) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  room.Send(watcher, "subscribe { feed: 'main' }");
  room.Send(watcher, "subscribe { feed: 'program' max_rate: 2 }");
  const ClientPtr game = room.Publisher(kFollowAnyone);
  room.Send(game, "at_time_us: 700000 snap {}");
  room.Stream(game, 0, 1.25);
  room.Send(game, "end {}");
  room.Wait(1);
  uint64_t next = 0;
  for (const auto& heard : watcher->Frames()) {
    if (heard.message.frame().feed() != "main") continue;
    ASSERT_EQ(heard.message.frame().tick(), next++);
  }
  EXPECT_EQ(next, 73);
}

TEST(Cadence, OptionsOutOfRangeAreRefusedByName) {
  for (const std::string option : {"max_rate: 0.5", "max_rate: 241", "max_rate: nan", "batch: -1",
                                   "batch: 0.6", "batch: nan"}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher("ROLE_SPECTATOR", option);
    room.Stream(room.Publisher(kFollowAnyone), 0, 0.5);
    EXPECT_THAT(watcher->Errors(), HasSubstr(option.substr(0, option.find(':'))));
    EXPECT_TRUE(watcher->Frames().empty());
  }
}

TEST(Cadence, SessionsWhoseGamesAreInStepTickAtDifferentMoments) {
  Usage usage;
  std::set<double> moments;
  for (int i = 0; i < 8; ++i) {
    SimulatedRoom room({}, &usage);
    const ClientPtr watcher = room.Watcher();
    room.Stream(room.Publisher(kFollowAnyone), 0, 3);
    moments.insert(std::round(watcher->Frames().at(120).at * 1e4));
  }
  EXPECT_EQ(moments.size(), 8U);
  EXPECT_LT((*moments.rbegin() - *moments.begin()) / 1e4, 0.5 / 60);
}

}  // namespace
}  // namespace camdirector
