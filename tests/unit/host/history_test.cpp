#include "support/simulated_room.h"

namespace camdirector {
namespace {

/// A game whose entities all move at 60 Hz, which fills 3,360 bytes a second for each.
struct BusyGame {
  BusyGame(const HostOptions& options, Usage& usage, const std::string& keys, EntityId entities)
      : room(options, &usage), game(room.Publisher(keys + "\n" + kFollow)), entities(entities) {
    for (EntityId id = 2; id <= entities; ++id)
      room.Send(game, fmt::format("spawn {{ id: {} }}", id));
  }

  void Play(double seconds) {
    for (int64_t left = std::llround(seconds * 60); left > 0; --left) {
      const double time = InSeconds(TimeOfStep(step++, 60));
      std::map<EntityId, Pose> poses;
      for (EntityId id = 1; id <= entities; ++id) poses[id] = At(10 * time, 0, id);
      room.Send(game, SnapshotMessage(time, poses));
      room.Wait(1.0 / 60);
    }
  }

  double Shown() const { return static_cast<double>(crew->last_frame().time_us()) / 1e6; }

  SimulatedRoom room;
  ClientPtr game;
  ClientPtr crew = room.Watcher("ROLE_OPERATOR");
  EntityId entities;
  int64_t step = 0;
};

TEST(History, TheReplayWindowGivesWayFirstWithAWarning) {
  Usage usage;
  BusyGame match({.limits = {.session_history_mb = 1}}, usage, "replay_window = 900", 50);
  match.Play(9);
  EXPECT_EQ(match.game->Errors(), "");
  EXPECT_NEAR(match.Shown(), 9, 0.1);
  EXPECT_NEAR(usage.history_bytes, 1e6, 4e4);
  for (const ClientPtr& client : {match.game, match.crew}) {
    EXPECT_THAT(client->Warnings(), HasSubstr("of the 900 s of replay_window"));
    EXPECT_THAT(client->Warnings(), HasSubstr("--max-session-history-mb"));
    EXPECT_EQ(client->All(v1::ServerMessage::kWarning).size(), 1);
  }

  // What is left of the window still plays, and shows the right past.
  match.room.Send(match.crew, "subscribe { feed: 'program' }");
  match.room.Send(match.crew, "replay { from_us: 0 }");
  match.room.Send(match.crew, "replay { back: 2 }");
  match.Play(0.5);
  const v1::Frame replayed = match.crew->last_frame();
  EXPECT_NEAR(replayed.replay().time_us(), 7.5e6, 1e5);
  EXPECT_NEAR(replayed.position().x(), 1e-5 * static_cast<double>(replayed.replay().time_us()),
              1e-3);
}

TEST(History, AStillThatHoldsOldPlayEndsBeforeASnapshotIsRefused) {
  Usage usage;
  BusyGame match({.limits = {.session_history_mb = 1}}, usage, "", 50);
  match.Play(2);
  match.room.Send(match.crew, "subscribe { feed: 'program' }");
  match.room.Send(match.crew, "replay { back: 1 speed: 0 }");
  match.Play(1);
  EXPECT_TRUE(match.crew->last_frame().has_replay());
  match.Play(6);
  EXPECT_FALSE(match.crew->last_frame().has_replay());
  EXPECT_EQ(match.game->Errors(), "");
}

TEST(History, SpectatorsStillGetAReplayWhosePastTheWindowHasGivenUp) {
  Usage usage;
  BusyGame match({.limits = {.session_history_mb = 1}}, usage, "public_delay = 1", 40);
  const ClientPtr fan = match.room.Join("role: ROLE_SPECTATOR");
  match.room.Send(fan, "subscribe { feed: 'program' entities: true }");
  match.Play(5.5);
  match.room.Send(match.crew, "replay { back: 5 speed: 0.1 }");
  match.Play(5);
  const auto frames = fan->Frames();
  const auto scenes = fan->All(v1::ServerMessage::kEntityFrame);
  int replayed = 0;
  for (size_t i = 0; i < frames.size(); ++i) {
    if (!frames[i].message.frame().has_replay()) continue;
    ++replayed;
    EXPECT_NEAR(scenes.at(i).message.entity_frame().positions(0),
                1e-5 * static_cast<double>(frames[i].message.frame().replay().time_us()), 1e-3);
  }
  EXPECT_GT(replayed, 10);
  EXPECT_THAT(match.game->Warnings(), HasSubstr("replay_window"));
}

TEST(History, TimeGoesOnWhenNotEvenTheDelayFitsAndTheRemediesAreAccepted) {
  for (const std::string remedy :
       {"set_config { config { delay: 0 cameras { name: 'main' follow {} } } }",
        "start_epoch {}"}) {
    Usage usage;
    BusyGame match({.limits = {.session_history_mb = 1}}, usage, "delay = 4", 100);
    match.Play(6);
    EXPECT_THAT(match.game->Errors(), HasSubstr("only the snapshot's time is taken"));
    EXPECT_NEAR(match.Shown(), 2, 0.1);
    EXPECT_LT(usage.history_bytes, 1.02e6);

    match.room.Send(match.game, "spawn { id: 101 }");
    match.room.Send(match.game, "sequence: 1 " + remedy);
    EXPECT_EQ(match.game->All(v1::ServerMessage::kDone).at(0).message.done().sequence(), 1);
    match.entities = 101;
    match.Play(4.5);
    EXPECT_THAT(match.game->Errors(), testing::Not(HasSubstr("unknown")));
    EXPECT_NEAR(match.Shown(), remedy.starts_with("set") ? 10.5 : 6.5, 0.1);
  }
}

TEST(History, TheSessionThatIsOverItsSharePaysAndNotItsNeighbour) {
  for (const std::string hoarding : {"replay_window = 900", "delay = 900"}) {
    const HostOptions options{.limits = {.history_mb = 1}};
    Usage usage;
    BusyGame large(options, usage, hoarding, 50);
    large.Play(6);
    BusyGame small(options, usage, "", 10);
    for (int turn = 0; turn < 8; ++turn) {
      small.Play(0.5);
      large.Play(0.5);
    }
    EXPECT_EQ(small.game->Errors() + small.game->Warnings(), "");
    EXPECT_NEAR(small.Shown(), 4, 0.1);
    EXPECT_THAT(large.game->Errors() + large.game->Warnings(), HasSubstr("--max-history-mb"));
    EXPECT_LT(usage.history_bytes, hoarding.starts_with("replay") ? 1.02e6 : 1.2e6);
  }
}

TEST(History, ALevelThatDoesNotFitIsRefusedAndItsEarlierPartsAreDropped) {
  Usage usage;
  BusyGame match({.limits = {.session_history_mb = 1}}, usage, "", 1);
  v1::ClientMessage level = Message("set_level { vertices: [0, 0, 0] }");
  level.mutable_set_level()->mutable_triangles()->Resize(3 * 6000, 0);
  level.mutable_set_level()->set_more(true);
  match.room.Send(match.game, level);
  EXPECT_GT(usage.history_bytes, 6e5);
  level.mutable_set_level()->set_part(1);
  match.room.Send(match.game, level);
  EXPECT_THAT(match.game->Errors(), HasSubstr("--max-session-history-mb"));
  EXPECT_LT(usage.history_bytes, 1e4);
}

}  // namespace
}  // namespace camdirector
