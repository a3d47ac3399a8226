#include "support/simulated_room.h"

namespace camdirector {
namespace {

using Kind = v1::ServerMessage;

const std::string kFollowPeer = "[[cameras]]\nname = 'main'\ntargets = { ids = [2] }\nfollow = {}";

/// The game streams entity 1 and a peer entity 2, both at x = 10 t. The peer's packets come
/// `latency` ticks of 50 ms late, with its clock `ahead` seconds off.
void StreamBoth(SimulatedRoom& room, const ClientPtr& game, const ClientPtr& peer, int latency,
                double ahead) {
  room.Send(peer, "spawn { id: 2 }");
  for (int i = 0; i < 200; ++i) {
    room.Send(game, SnapshotMessage(i * 0.05, {{1, At(i * 0.5, 0, 0)}}));
    const int sent = i - latency;
    if (sent >= 0)
      room.Send(peer, SnapshotMessage(ahead + sent * 0.05, {{2, At(sent * 0.5, 0, 0)}}));
    room.Wait(0.05);
  }
}

void ExpectSteadyAtTheEnd(const SimulatedClient& watcher) {
  const auto frames = watcher.Frames();
  for (size_t i = frames.size() - 60; i < frames.size(); ++i) {
    const v1::Frame& frame = frames[i].message.frame();
    ASSERT_NEAR(frame.position().x(), static_cast<double>(frame.time_us()) / 1e5, 0.01);
  }
}

TEST(Senders, TheBufferGrowsToCoverAPeerThatIsALittleLate) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollowPeer);
  StreamBoth(room, game, room.Join("role: ROLE_PEER"), 2, 0);
  ExpectSteadyAtTheEnd(*watcher);
}

TEST(Senders, ASlowPeerHoldsUpOnlyItsOwnEntities) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollow);
  StreamBoth(room, game, room.Join("role: ROLE_PEER"), 40, 0);
  ExpectSteadyAtTheEnd(*watcher);
  EXPECT_GT(watcher->last_frame().time_us(), 9'900'000);
}

TEST(Senders, APeerWithItsOwnClockIsPutOnTheGamesAndToldTheOffset) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollowPeer);
  const ClientPtr peer = room.Join("role: ROLE_PEER own_clock: true");
  StreamBoth(room, game, peer, 0, 5000);
  EXPECT_EQ(peer->Errors(), "");
  EXPECT_NEAR(peer->All(Kind::kClockOffset).back().message.clock_offset().offset_us(), -5e9, 1000);
  ExpectSteadyAtTheEnd(*watcher);
}

TEST(Senders, APeerCannotPullADelayedFeedForward) {
  for (const double ahead : {0.9, 8.0}) {
    SimulatedRoom room;
    const ClientPtr watcher = room.Watcher();
    const ClientPtr game = room.Publisher("delay = 5\n" + kFollow);
    const ClientPtr peer = room.Join("role: ROLE_PEER");
    StreamBoth(room, game, peer, 0, ahead);
    EXPECT_LE(watcher->last_frame().time_us(), 5'000'000);
    EXPECT_EQ(peer->Errors().find("ahead of the game") != std::string::npos, ahead > 1);
  }
}

TEST(Senders, PeersAloneCanDriveTheClock) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  room.Publisher(kFollowPeer);
  const ClientPtr peer = room.Join("role: ROLE_PEER");
  room.Send(peer, "spawn { id: 2 }");
  for (int i = 0; i < 40; ++i) {
    room.Send(peer, SnapshotMessage(i * 0.05, {{2, At(i * 0.5, 0, 0)}}));
    room.Wait(0.05);
  }
  ExpectSteadyAtTheEnd(*watcher);
}

TEST(Senders, OneWhoReturnsInTimeTakesItsEntitiesBackAndResendsHarmlessly) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher("ROLE_SPECTATOR", "events: true");
  const ClientPtr first = room.Publisher(kFollow, "instance: 77");
  room.Stream(first, 0, 1);
  room.Send(first, "sequence: 5 event { kind: 'once' }");
  room.Leave(first);
  room.Wait(9);
  const ClientPtr second = room.Join("role: ROLE_PUBLISHER name: 'game' instance: 77");
  EXPECT_TRUE(second->heard.at(0).message.welcome().resumed());
  EXPECT_EQ(second->heard.at(0).message.welcome().acknowledged(), 5U);
  room.Send(second, "sequence: 5 event { kind: 'once' }");
  EXPECT_EQ(second->heard.back().message.ack().sequence(), 5U);
  room.Stream(second, 1, 3);
  EXPECT_EQ(second->Errors(), "");
  EXPECT_EQ(watcher->All(Kind::kEvent).size(), 1U);
  EXPECT_EQ(watcher->last_frame().state(), v1::FRAME_STATE_LIVE);
  EXPECT_EQ(watcher->Cuts(), 0);
}

TEST(Senders, APeerWhoStaysAwayLosesItsEntitiesAndTheShowGoesOn) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher("reconnect_grace = 2\n" + kFollowPeer);
  const ClientPtr peer = room.Join("role: ROLE_PEER name: 'ann'");
  room.Send(peer, "spawn { id: 2 }");
  room.Send(peer, SnapshotMessage(0, {{2, At(0, 0, 0)}}));
  room.Leave(peer);
  room.Stream(game, 0, 1.9);
  EXPECT_FALSE(watcher->last_frame().target_lost());
  room.Stream(game, 1.9, 2.5);
  EXPECT_TRUE(watcher->last_frame().target_lost());
}

TEST(Senders, AHelloThatComesLateDoesNotDisplaceALaterAttempt) {
  SimulatedRoom room;
  const ClientPtr live = room.Publisher(kFollow, "instance: 1 attempt: 3");
  const ClientPtr late = room.Publisher(kFollow, "instance: 1 attempt: 2");
  EXPECT_EQ(late->heard.back().message.close().code(), v1::CODE_REPLACED);
  EXPECT_TRUE(live->All(v1::ServerMessage::kClose).empty());
}

TEST(Senders, ARestartedGameReplacesItsOldConnectionAndBringsItsNewConfig) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr old = room.Publisher(kFollow, "instance: 1");
  room.Stream(old, 0, 2);
  const ClientPtr restarted = room.Publisher(OneCamera("follow = { distance = 2 }"), "instance: 2");
  EXPECT_EQ(old->heard.back().message.close().code(), v1::CODE_REPLACED);
  room.Leave(old);
  room.Stream(restarted, 0, 1);
  EXPECT_EQ(watcher->last_frame().epoch(), 2U);
  EXPECT_NEAR(watcher->last_frame().position().z(), -2, 1e-9);
}

TEST(Senders, APeerBeforeAnyPublisherAndABadConfigAreTurnedAwayWithTheCause) {
  SimulatedRoom room;
  EXPECT_EQ(room.Join("role: ROLE_PEER")->heard.at(0).message.close().code(), v1::CODE_NO_SESSION);
  EXPECT_THAT(room.Publisher("\ndelay = -1")->heard.at(0).message.close().message(),
              HasSubstr("config:2: delay: -1 is out of range"));
}

TEST(Senders, APeerThatStreamsThroughAPauseErasesNoneOfTheGame) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher();
  const ClientPtr game = room.Publisher(kFollow);
  const ClientPtr peer = room.Join("role: ROLE_PEER");
  room.Stream(game, 0, 1);
  room.Send(game, "pause {}");
  for (int i = 20; i < 80; ++i) {
    room.Send(peer, SnapshotMessage(i * 0.05, {}));
    room.Wait(0.05);
  }
  room.Send(game, "resume {}");
  room.Stream(game, 1, 2.05);
  room.Wait(0.1);
  EXPECT_EQ(watcher->LiveFrames().size(), 121U);
}

TEST(Senders, AnOperatorsHelloCannotFailTheSessionWithKeysThatAreAPublishers) {
  SimulatedRoom room;
  const ClientPtr watcher = room.Watcher("ROLE_OPERATOR speed: 0");
  room.Stream(room.Publisher(OneCamera("follow = {}")), 0, 1);
  EXPECT_GT(watcher->Frames().size(), 30U);
}

}  // namespace
}  // namespace camdirector
