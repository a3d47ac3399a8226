#include "host/ticks/public_delay.h"
#include "support/simulated_room.h"

namespace camdirector {
namespace {

using Kind = v1::ServerMessage;

TEST(Broadcast, PlaysOutAfterTheGameExitsAndTellsOfTheEndOnlyThen) {
  for (const bool says_so : {true, false}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher();
    const ClientPtr game = room.Publisher("delay = 120\n" + kFollow);
    room.Stream(game, 0, 3.05);
    if (says_so) room.Send(game, "end {}");
    room.Leave(game);
    room.WaitUntil(120);
    EXPECT_EQ(watcher->heard.size(), 1U) << "only the welcome";
    room.WaitUntil(130);
    EXPECT_EQ(watcher->Frames().size(), 181U);
    EXPECT_EQ(watcher->heard.back().message.close().code(), v1::CODE_SESSION_ENDED);
    EXPECT_GE(watcher->heard.back().at, 123);
  }
}

TEST(Broadcast, AnOldMapPlaysOutUnderALongDelayAndThenCutsOnce) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("delay = 600\n" + kFollow);
  room.Stream(game, 50, 52);
  room.Stream(game, 0, 2);
  room.Send(game, "end {}");
  room.Wait(610);
  const auto frames = watcher->Frames();
  ASSERT_EQ(frames.size(), 2U * 118);
  EXPECT_EQ(frames[117].message.frame().time_us(), 51'950'000);
  EXPECT_EQ(frames[118].message.frame().epoch(), 2U);
  EXPECT_TRUE(frames[118].message.frame().cut());
  EXPECT_NEAR(frames[118].at, 602.075, 0.01);
  EXPECT_EQ(watcher->Cuts(), 1);
}

TEST(Broadcast, PublishingToANameThatIsPlayingOutStartsAnEpochWithItsOwnConfig) {
  for (const std::string delay : {"delay = 5\n", "public_delay = 5\n"}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher();
    const ClientPtr first = room.Publisher(delay + kFollow);
    room.Stream(first, 0, 1);
    room.Send(first, "end {}");
    room.Wait(0.1);
    const ClientPtr second = room.Publisher("tick_rate = 20\n" + delay + OneCamera("fly = {}"));
    room.Stream(second, 0, 1);
    room.Send(second, "end {}");
    room.Wait(10);
    const auto frames = watcher->LiveFrames();
    ASSERT_EQ(frames.size(), 58U + 20) << delay;
    EXPECT_EQ(frames[57].message.frame().subject(), 1U);
    EXPECT_EQ(frames[58].message.frame().subject(), 0U);
    EXPECT_EQ(watcher->Cuts(), 1);
    EXPECT_EQ(watcher->All(Kind::kClose).size(), 1U);
  }
}

TEST(Broadcast, ATickThatIsBehindIsNotHeldBackByEarlierOnes) {
  const auto config = std::make_shared<v1::SessionConfig>();
  config->set_tick_rate(60);
  config->set_public_delay(10);
  TickOutput tick;
  tick.config = config;
  const WallTime start = WallClock::now();
  PublicDelay delay;
  delay.Push(tick, start);
  tick.tick = 1;
  delay.Push(tick, start, Seconds(4));
  EXPECT_FALSE(delay.Pop(After(start, Seconds(5.9))));
  EXPECT_EQ(delay.Pop(After(start, Seconds(6))).value().tick, 0U);
  EXPECT_EQ(delay.Pop(After(start, Seconds(6.1))).value().tick, 1U);
}

TEST(Broadcast, SpectatorsGetWhatTheCrewGetsThePublicDelayLater) {
  SimulatedRoom room;
  const ClientPtr crew = room.Watcher("ROLE_CREW", "entities: true events: true");
  const ClientPtr spectator = room.Watcher("ROLE_SPECTATOR", "entities: true events: true");
  const ClientPtr game = room.Publisher("delay = 1\npublic_delay = 4\n" + kFollow);
  room.Stream(game, 0, 2);
  room.Send(game, "event { kind: 'kill' subject: 1 }");
  room.Send(game, "spawn { id: 1 name: 'renamed' tags: 'hero' }");
  room.Stream(game, 2, 7);
  room.Send(game, "end {}");
  room.Wait(10);
  for (const auto kind :
       {Kind::kFrame, Kind::kEntityFrame, Kind::kEntityChanges, Kind::kEvent, Kind::kClose}) {
    const auto early = crew->All(kind);
    const auto late = spectator->All(kind);
    ASSERT_EQ(early.size(), late.size());
    ASSERT_FALSE(early.empty());
    for (size_t i = 0; i < early.size(); ++i) {
      ASSERT_EQ(early[i].message.SerializeAsString(), late[i].message.SerializeAsString());
      ASSERT_NEAR(late[i].at - early[i].at, 4, 1e-6);
    }
  }
}

TEST(Broadcast, ALateJoinersFirstPoseEqualsEveryoneElses) {
  SimulatedRoom room;
  const ClientPtr early = room.Watcher();
  const ClientPtr game = room.Publisher(OneCamera("chase = {}"));
  room.Stream(game, 0, 1);
  const ClientPtr late = room.Watcher("ROLE_SPECTATOR", "entities: true");
  room.Stream(game, 1, 2);
  const v1::Frame first = late->Frames().at(0).message.frame();
  EXPECT_EQ(first.SerializeAsString(),
            early->Frames().at(first.tick()).message.frame().SerializeAsString());
  EXPECT_EQ(late->All(Kind::kEntityChanges).at(0).message.entity_changes().described(0).name(),
            "hero1");
}

TEST(Broadcast, AReaderWhoStallsSkipsToThePresentAndStillLearnsOfTheCut) {
  SimulatedRoom room;
  const ClientPtr healthy = room.Watcher();
  const ClientPtr stalled = room.Watcher("ROLE_SPECTATOR", "events: true");
  const ClientPtr game = room.Publisher(kFollow);
  room.Stream(game, 0, 1);
  stalled->reading = false;
  room.Send(game, "snap {}");
  room.Send(game, "event { kind: 'goal' }");
  room.Stream(game, 1, 11);
  stalled->reading = true;
  room.Stream(game, 11, 11.1);
  EXPECT_LT(stalled->Frames().size(), 70 + Outbox::kMostTicks);
  EXPECT_EQ(stalled->last_frame().tick(), healthy->last_frame().tick());
  EXPECT_EQ(stalled->Cuts(), 1);
  EXPECT_EQ(stalled->All(Kind::kEvent).size(), 1U);
  EXPECT_EQ(healthy->Frames().size(), healthy->last_frame().tick() + 1);
}

TEST(Broadcast, APrivateCameraIsSteeredAndRetargetedByItsOwnerAlone) {
  SimulatedRoom room;
  const ClientPtr other = room.Watcher();
  const ClientPtr owner = room.Join("role: ROLE_SPECTATOR");
  room.Send(owner, "open_camera { name: 'mine' copy_of: 'main' toml: 'follow.distance = 3' }");
  const ClientPtr game = room.Publisher(OneCamera("follow = { height = 8 }"));
  room.Send(game, "spawn { id: 2 name: 'flag' }");
  room.Send(game, SnapshotMessage(0, {{2, At(0, 0, 100)}}));
  room.Stream(game, 0, 0.5);
  EXPECT_NEAR(owner->last_frame().position().y(), 8, 1e-9);
  EXPECT_NEAR(owner->last_frame().position().z(), -3, 1e-9);

  room.Send(owner, "retarget { camera: 'mine' targets { names: 'flag' } }");
  room.Send(owner, "steer { camera: 'mine' turn_yaw: 180 }");
  room.Send(other, "subscribe { feed: 'mine' }");
  room.Send(other, "snap { camera: 'main' }");
  room.Stream(game, 0.5, 1);
  EXPECT_EQ(owner->Errors(), "");
  EXPECT_NEAR(owner->last_frame().position().z(), 103, 1e-9);
  EXPECT_NEAR(other->last_frame().position().z(), -10, 1e-9);
  EXPECT_THAT(other->Errors(), HasSubstr("there is no camera \"mine\""));
  EXPECT_THAT(other->Errors(), HasSubstr("\"main\" is not a private camera"));
}

TEST(Broadcast, EntitiesCanBeKeptFromSpectatorsButNotFromTheCrew) {
  SimulatedRoom room;
  const ClientPtr crew = room.Watcher("ROLE_CREW", "entities: true");
  const ClientPtr spectator = room.Watcher("ROLE_SPECTATOR", "entities: true");
  room.Stream(room.Publisher("spectator_entities = false\n" + kFollow), 0, 0.5);
  EXPECT_FALSE(crew->All(Kind::kEntityFrame).empty());
  EXPECT_TRUE(spectator->All(Kind::kEntityFrame).empty());
  EXPECT_THAT(spectator->Errors(), HasSubstr("spectator_entities"));
}

TEST(Broadcast, AnUnpacedSessionWaitsForAReaderAndLosesNoPose) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  watcher->reading = false;
  const ClientPtr game = room.Publisher("delay = 900\n" + kFollow, "unpaced: true");
  for (int i = 0; i <= 10; ++i) room.Send(game, SnapshotMessage(i, {{1, At(i, 0, 0)}}));
  room.Wait(0.1);
  watcher->reading = true;
  room.Wait(0.1);
  EXPECT_EQ(watcher->Frames().size(), 601U);
}

TEST(Broadcast, AReopenedSessionKeepsTheLastEventsAndTheNewPublishersEdits) {
  for (const std::string delay : {"delay = 5\n", "public_delay = 5\n"}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher("ROLE_SPECTATOR", "events: true");
    const ClientPtr first = room.Publisher(delay + kFollow);
    room.Stream(first, 0, 1);
    room.Send(first, "event { kind: 'whistle' time_us: 990000 }");
    room.Send(first, "end {}");
    room.Wait(0.1);
    const ClientPtr second = room.Publisher(delay + kFollow);
    room.Send(second, "put_camera { toml: 'name = \"main\"\\nfollow.distance = 3' }");
    room.Stream(second, 0, 7);
    EXPECT_EQ(watcher->All(Kind::kEvent).size(), 1U);
    EXPECT_NEAR(watcher->LiveFrames().at(57).message.frame().position().z(), -10, 1e-9);
    EXPECT_NEAR(watcher->last_frame().position().z(), -3, 1e-9);
  }
}

/// All that a curious spectator hears by a time, with when it heard it.
std::vector<std::string> HeardByACuriousSpectator(
    const std::function<void(SimulatedRoom&, const ClientPtr&)>& future) {
  SimulatedRoom room;
  const ClientPtr game = room.Publisher("delay = 2\npublic_delay = 3\n" + kFollow);
  const ClientPtr early = room.Watcher("ROLE_SPECTATOR", "entities: true events: true");
  room.Stream(game, 0, 6);
  future(room, game);
  room.WaitUntil(8.5);
  const ClientPtr late = room.Join("role: ROLE_SPECTATOR");
  for (const char* probe :
       {"subscribe { feed: 'secret' }", "subscribe { feed: 'program' entities: true }",
        "open_camera { name: 'a' copy_of: 'secret' }",
        "open_camera { name: 'b' toml: 'targets.ids = 2\\nfollow = {}' }",
        "open_camera { name: 'secret' toml: 'group = {}' }", "snap { camera: 'main' }",
        "despawn { id: 2 }", "ping {}"}) {
    room.Send(late, probe);
  }
  room.WaitUntil(8.99);
  std::vector<std::string> heard;
  for (const ClientPtr& client : {early, late}) {
    for (const auto& item : client->heard) {
      heard.push_back(fmt::format("{:.6f} {}", item.at, item.message.ShortDebugString()));
    }
  }
  return heard;
}

TEST(Broadcast, NothingThatASpectatorHearsDependsOnWhatIsStillDelayed) {
  const auto quiet = HeardByACuriousSpectator(
      [](SimulatedRoom& room, const ClientPtr& game) { room.Stream(game, 6, 8); });
  ASSERT_GT(quiet.size(), 500U);
  EXPECT_EQ(quiet, HeardByACuriousSpectator([](SimulatedRoom& room, const ClientPtr& game) {
              room.Send(game, "spawn { id: 2 name: 'ambush' }");
              room.Send(game, SnapshotMessage(6, {{1, At(900, 0, 0)}, {2, At(0, 0, 0)}}));
              room.Send(game, "event { kind: 'kill' }");
              room.Send(game, "put_camera { camera { name: 'secret' fly {} } }");
              room.Send(room.Join("role: ROLE_OPERATOR"), "take { camera: 'secret' }");
              room.Send(game, "pause {}");
              room.Send(game, "start_epoch {}");
              room.Stream(game, 0, 1);
              room.Send(game, "end {}");
            }));
}

TEST(Broadcast, OnlyAnOperatorLearnsOfThePlanAndOfEventsToCome) {
  SimulatedRoom room;
  const ClientPtr game =
      room.Publisher("delay = 3\n" + OneCamera("follow = {}\nframing.foresight = 2") +
                     "\n[[outputs]]\nname = 'program'\ndirector.cameras = ['main']");
  std::map<std::string, ClientPtr> watchers;
  for (const std::string role : {"OPERATOR", "CREW", "SPECTATOR"}) {
    watchers[role] = room.Join("role: ROLE_" + role);
    room.Send(watchers[role], "subscribe { feed: 'program' events: true }");
    room.Send(watchers[role], "subscribe { feed: 'program' plan: true }");
  }
  room.Send(watchers["SPECTATOR"],
            "open_camera { name: 'a' copy_of: 'main' toml: 'framing.foresight = 1' }");
  room.Stream(game, 0, 4);
  room.Send(game, "event { kind: 'secret' subject: 1 importance: 1 }");
  room.Stream(game, 4, 6);
  for (const auto& [role, watcher] : watchers) {
    std::string all;
    for (const auto& heard : watcher->heard) all += heard.message.ShortDebugString();
    EXPECT_EQ(all.find("secret") != std::string::npos, role == "OPERATOR");
    EXPECT_EQ(watcher->Errors().find("only an operator") == std::string::npos, role == "OPERATOR");
  }
  EXPECT_THAT(watchers["SPECTATOR"]->Errors(), HasSubstr("foresight are for configured cameras"));
}

}  // namespace
}  // namespace camdirector
