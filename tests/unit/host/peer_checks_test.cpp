#include "support/simulated_room.h"

namespace camdirector {
namespace {

const std::string kGoalReplays =
    "[[outputs]]\nname = 'program'\nreplays = [{ kind = 'goal', before = 0.5, after = 0.1 }]\n";

/// The publisher has entity 1, and the peer entity 2. A second has been played.
struct MatchWithAPeer {
  explicit MatchWithAPeer(const std::string& rules, const Limits& limits = {})
      : room({.limits = limits}),
        game(room.Publisher(rules + "\n" + kFollow + "\n" + kGoalReplays)) {
    room.Send(fan, "subscribe { feed: 'program' events: true }");
    room.Send(peer, "spawn { id: 2 }");
    room.Stream(game, 0, 1);
  }

  SimulatedRoom room;
  ClientPtr game;
  ClientPtr peer = room.Join("role: ROLE_PEER");
  ClientPtr fan = room.Join("role: ROLE_SPECTATOR");
};

TEST(Peers, AnEventAboutOthersAloneAirsButStartsNoReplayUnlessTheConfigTrustsIt) {
  for (const auto& [rules, who, replays] : {std::tuple("", "subject: 1", false),
                                            {"", "object: 1", false},
                                            {"", "subject: 2", true},
                                            {"", "subject: 1 object: 2", true},
                                            {"", "", true},
                                            {"peers.events = 'any'", "subject: 1", true}}) {
    MatchWithAPeer match(rules);
    match.room.Send(match.peer, fmt::format("event {{ kind: 'goal' {} }}", who));
    match.room.Stream(match.game, 1, 1.5);
    EXPECT_EQ(match.peer->Errors(), "");
    EXPECT_EQ(match.fan->All(v1::ServerMessage::kEvent).size(), 1);
    EXPECT_EQ(match.fan->last_frame().has_replay(), replays) << rules << who;
  }
}

TEST(Peers, EachRuleRefusesWhatBreaksItByNameAndBindsNoPublisher) {
  const std::string world = "world_min = [-50, -5, -50], world_max = [50, 20, 50]";
  const std::string snapshot = "snapshot { time_us: 1000000 ids: 2 positions: ";
  const std::vector<std::array<std::string, 3>> cases{
      {"events = 'none'", "despawn { id: 2 }", "event { kind: 'hit' }"},
      {"events = 'own'", "event { kind: 'hit' subject: 2 object: 1 }",
       "event { kind: 'hit' subject: 1 object: 2 }"},
      {"event_kinds = ['hit']", "event { kind: 'hit' }", "event { kind: 'goal' }"},
      {"max_importance = 0.5", "event { kind: 'a' importance: 0.5 }",
       "event { kind: 'a' importance: 0.6 }"},
      {"reserved = { tags = ['ball'] }", "spawn { id: 3 tags: 'car' }",
       "spawn { id: 4 tags: 'ball' }"},
      {"max_radius = 2", "spawn { id: 3 radius: 2 }", "spawn { id: 4 radius: 1e9 }"},
      {"max_weight = 2", "spawn { id: 3 weight: 2 }", "spawn { id: 4 weight: 1e6 }"},
      {world, "event { kind: 'a' position { x: 50 } }", "event { kind: 'a' position { y: -6 } }"},
      {world, snapshot + "[50, 0, 0] }", snapshot + "[1e12, 0, 0] }"}};
  for (const auto& [rule, allowed, forbidden] : cases) {
    MatchWithAPeer match("peers = { " + rule + " }");
    match.room.Send(match.peer, allowed);
    EXPECT_EQ(match.peer->Errors(), "");
    match.room.Send(match.peer, forbidden);
    EXPECT_THAT(match.peer->Errors(), HasSubstr("peers." + rule.substr(0, rule.find(' '))));
    match.room.Send(match.game,
                    "event { kind: 'goal' subject: 2 importance: 1 position { x: 99 } }");
    match.room.Send(match.game, "spawn { id: 4 tags: 'ball' radius: 9 weight: 9 }");
    EXPECT_EQ(match.game->Errors(), "");
  }
}

TEST(Peers, TheWorldsEndsFollowAnOriginShiftAndANewMapBeforeItAirs) {
  MatchWithAPeer match("delay = 5\npeers = { world_min = [0, 0, 0], world_max = [9, 9, 9] }");
  const auto allows = [&](double time, double x) {
    const std::string before = match.peer->Errors();
    match.room.Send(match.peer, SnapshotMessage(time, {{2, At(x, 1, 1)}}));
    return match.peer->Errors() == before;
  };
  match.room.Send(match.game, "shift_origin { time_us: 1000000 offset { x: 100 } }");
  EXPECT_FALSE(allows(1, 5));
  EXPECT_TRUE(allows(1, 105));
  match.room.Send(match.game, "start_epoch {}");
  match.room.Stream(match.game, 0, 0.1);
  EXPECT_TRUE(allows(0.1, 105));
  match.room.Send(
      match.game,
      "set_config { toml: 'peers = { world_min = [20, 0, 0], world_max = [30, 9, 9] }' }");
  EXPECT_FALSE(allows(0.1, 105));
  EXPECT_TRUE(allows(0.1, 25));
}

TEST(Peers, AFloodOfEventsClosesNoSpectator) {
  MatchWithAPeer match("");
  match.fan->reading = false;
  const v1::ClientMessage event = Message("event { kind: '" + std::string(256, 'x') + "' }");
  for (int i = 0; i < 300; ++i) match.room.Send(match.peer, event);
  EXPECT_EQ(match.peer->All(v1::ServerMessage::kError).size(), 100);
  EXPECT_THAT(match.peer->Errors(), HasSubstr("raise --max-peer-event-rate"));
  for (int peers = 0; peers < 6; ++peers) {
    const ClientPtr other = match.room.Join("role: ROLE_PEER");
    for (int i = 0; i < 200; ++i) match.room.Send(other, event);
  }
  match.room.Send(match.game, event);
  match.room.Stream(match.game, 1, 2);
  match.room.Send(match.peer, event);  // in the next second
  match.fan->reading = true;
  match.room.Stream(match.game, 2, 2.5);
  EXPECT_EQ(match.fan->All(v1::ServerMessage::kEvent).size(), 5 * 200 + 2);
}

TEST(Peers, AFloodOfDescriptionsIsRefusedButRepeatingOneIsFree) {
  MatchWithAPeer match("");
  for (int i = 0; i < 1100; ++i) match.room.Send(match.peer, "spawn { id: 2 name: 'same' }");
  EXPECT_EQ(match.peer->Errors(), "");
  for (int i = 0; i < 1100; ++i)
    match.room.Send(match.peer, fmt::format("spawn {{ id: 2 name: '{}' }}", i));
  EXPECT_THAT(match.peer->Errors(), HasSubstr("256 KiB of spawns"));
}

TEST(Peers, TogetherTheyLeaveRoomForTheGameServersEntities) {
  MatchWithAPeer match("", {.entities = 41, .peer_entities = 10});
  for (int peer = 1; peer <= 5; ++peer) {
    match.peer = match.room.Join("role: ROLE_PEER");
    for (int i = 0; i < 10; ++i)
      match.room.Send(match.peer, fmt::format("spawn {{ id: {} }}", 100 * peer + i));
  }
  EXPECT_THAT(match.peer->Errors(), HasSubstr("peers have 30 entities"));
  for (int id = 11; id <= 20; ++id)
    match.room.Send(match.game, fmt::format("spawn {{ id: {} }}", id));
  EXPECT_EQ(match.game->Errors(), "");
}

}  // namespace
}  // namespace camdirector
