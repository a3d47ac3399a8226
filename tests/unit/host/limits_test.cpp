#include "support/simulated_room.h"

namespace camdirector {
namespace {

std::string CloseOf(const ClientPtr& client) {
  return client->heard.back().message.close().message();
}

struct Edge {
  size_t Limits::* limit;
  std::string role;
  size_t taken;                                // by the session's set-up
  std::function<std::string(size_t)> message;  // that brings the amount used to this
};

std::string Repeated(const std::string& text, size_t count) {
  return fmt::format("{}", fmt::join(std::vector(count, text), ""));
}

TEST(Limits, EachCountIsAllowedAtItsLimitAndRefusedPastItWithItsFlag) {
  const auto spawn = [](size_t n) { return fmt::format("spawn {{ id: {} }}", n + 100); };
  const auto open = [](size_t n) {
    return fmt::format("open_camera {{ name: 'c{}' copy_of: 'main' }}", n);
  };
  const auto with = [](const std::string& before, const std::string& item,
                       const std::string& after) {
    return [=](size_t n) { return before + Repeated(item, n) + after; };
  };
  const std::vector<Edge> edges{
      {&Limits::entities, "PUBLISHER", 1, spawn},
      {&Limits::peer_entities, "PEER", 0, spawn},
      {&Limits::cameras, "OPERATOR", 1,
       [](size_t n) {
         return fmt::format("put_camera {{ camera {{ name: 'c{}' fly {{}} }} }}", n);
       }},
      {&Limits::private_cameras, "SPECTATOR", 0, open},
      {&Limits::subscriptions, "SPECTATOR", 0, open},
      {&Limits::text_bytes, "PEER", 0, with("spawn { id: 2 name: '", "x", "' }")},
      {&Limits::text_bytes, "PEER", 0, with("spawn { id: 2 tags: '", "x", "' }")},
      {&Limits::text_bytes, "PEER", 0, with("event { kind: '", "x", "' }")},
      {&Limits::tags, "PEER", 0, with("spawn { id: 2 ", "tags: 'x' ", "}")},
      {&Limits::tags, "OPERATOR", 0,
       with("retarget { camera: 'main' targets { ", "ids: 1 ", "} }")},
  };
  constexpr size_t kLimit = 5;
  for (const Edge& edge : edges) {
    HostOptions options;
    options.limits.*edge.limit = kLimit;
    SimulatedRoom room(options);
    const ClientPtr game = room.Publisher(kFollow);
    const ClientPtr client = room.Join("role: ROLE_" + edge.role);
    for (size_t n = edge.taken + 1; n <= kLimit; ++n) room.Send(client, edge.message(n));
    room.Stream(game, 0, 0.2);
    EXPECT_EQ(client->Errors(), "");
    room.Send(client, edge.message(kLimit + 1));
    room.Stream(game, 0.2, 0.4);
    EXPECT_THAT(client->Errors(),
                HasSubstr(fmt::format("5 allowed; raise {}\n", FlagOf(edge.limit))));
    EXPECT_EQ(game->Errors(), "");
  }
}

TEST(Limits, AFullServerStartsNoSessionUntilOneHasEnded) {
  const HostOptions options{.limits = {.sessions = 1}};
  Usage usage;
  SimulatedRoom first(options, &usage);
  SimulatedRoom second(options, &usage);
  const ClientPtr game = first.Publisher(kFollow);
  EXPECT_THAT(CloseOf(second.Publisher(kFollow)), HasSubstr("raise --max-sessions"));
  first.Send(game, "end {}");
  EXPECT_TRUE(second.Publisher(kFollow)->heard.back().message.has_welcome());
}

/// Sends 100 moving entities a snapshot at a time, and returns the history held at the first error.
size_t FillHistory(SimulatedRoom& room, const ClientPtr& sender, const Usage& usage,
                   EntityId first) {
  std::map<EntityId, Pose> poses;
  for (EntityId id = first; id < first + 100; ++id) {
    room.Send(sender, fmt::format("spawn {{ id: {} }}", id));
    poses[id] = {};
  }
  for (int step = 0; step < 400 && sender->Errors().empty(); ++step) {
    for (auto& [id, pose] : poses) pose.position.x += 0.001;
    room.Send(sender, SnapshotMessage(step * 0.001, poses));
  }
  return usage.history_bytes;
}

TEST(Limits, HistoryStopsAtItsLimitsAndPeersLeaveRoomForThePublisher) {
  for (const auto limit : {&Limits::session_history_mb, &Limits::history_mb}) {
    HostOptions options;
    options.limits.*limit = 1;
    Usage usage;
    {
      SimulatedRoom room(options, &usage);
      const ClientPtr game = room.Publisher("delay = 900\n" + kFollow);
      EXPECT_NEAR(FillHistory(room, room.Join("role: ROLE_PEER"), usage, 100), 753'000, 3000);
      EXPECT_NEAR(FillHistory(room, game, usage, 200), 1'003'000, 3000);
      EXPECT_THAT(game->Errors(), HasSubstr(fmt::format("raise {}", FlagOf(limit))));
    }
    EXPECT_EQ(usage.history_bytes, 0U);
  }
}

TEST(Limits, ThePublicDelaysMemoryIsReservedBeforeItIsUsed) {
  SimulatedRoom room({.limits = {.session_history_mb = 4}});
  const std::string hungry = "public_delay = 900\n" + kFollow;
  EXPECT_THAT(CloseOf(room.Publisher(hungry)), HasSubstr("--max-session-history-mb"));
  const ClientPtr game = room.Publisher(kFollow);
  room.Send(game, fmt::format("set_config {{ toml: {:?} }}", hungry));
  EXPECT_THAT(game->Errors(), HasSubstr("--max-session-history-mb"));
}

TEST(Limits, ASessionWhoseGameOnlyPingsGoesAway) {
  Usage usage;
  SimulatedRoom room({.limits = {.idle_seconds = 5}}, &usage);
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollow);
  room.Stream(game, 0, 1.05);
  room.WaitUntil(5.99);
  room.Send(game, "ping {}");
  EXPECT_EQ(usage.sessions, 1U);
  room.WaitUntil(6.01);
  EXPECT_EQ(usage.sessions, 0U);
  EXPECT_THAT(CloseOf(game), HasSubstr("--max-idle-seconds"));
  EXPECT_EQ(CloseOf(watcher), "the session has ended");
}

TEST(Limits, ThePublicDelayIsNeverBelowTheServersLeast) {
  SimulatedRoom room({.limits = {.min_public_delay = 3}});
  const ClientPtr watcher = room.Watcher();
  for (const auto& [toml, hello] :
       {std::pair("public_delay = 2.9", ""), {"", "unpaced: true"}, {"", "speed: 1.1"}}) {
    EXPECT_THAT(CloseOf(room.Publisher(toml, hello)), HasSubstr("--min-public-delay"));
  }
  const ClientPtr game = room.Publisher(kFollow);
  room.Send(game, "set_config { config { public_delay: 1 } }");
  EXPECT_THAT(game->Errors(), HasSubstr("--min-public-delay"));
  room.Stream(game, 0, 4);
  EXPECT_NEAR(watcher->Frames().at(0).at, 3.075, 0.03);
}

TEST(Limits, AClientThatLeavesTooMuchUnreadIsClosedAndItsQueueFreed) {
  SimulatedClient client;
  const Bytes megabyte = std::make_shared<const std::string>(1 << 20, 'x');
  for (int i = 0; i < 8; ++i) client.Queue(megabyte);
  EXPECT_FALSE(client.outbox().closing());
  client.Queue(megabyte);
  client.Read(0);
  ASSERT_EQ(client.heard.size(), 1U);
  EXPECT_EQ(client.heard[0].message.close().code(), v1::CODE_TOO_SLOW);
}

}  // namespace
}  // namespace camdirector
