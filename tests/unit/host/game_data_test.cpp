#include <set>

#include "support/simulated_room.h"

namespace camdirector {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

constexpr int64_t kDataStepUs = 100'000;

/// A game that sends data and a snapshot ten times a second, with a key every second.
class GameDataShow : public testing::Test {
 protected:
  void Start(const std::string& settings = "", const Limits& limits = {}) {
    room_.emplace(HostOptions{.limits = limits}, &usage_);
    game_ = room_->Publisher(settings + "\n" + kFollow);
  }

  ClientPtr Watch(const std::string& role = "ROLE_SPECTATOR", const std::string& extras = "") {
    const ClientPtr client = room_->Join("role: " + role);
    room_->Send(client, "subscribe { feed: 'program' game_data: true " + extras + " }");
    return client;
  }

  void SendData(int step, bool key) {
    v1::ClientMessage message;
    message.mutable_game_data()->set_time_us(step * kDataStepUs);
    message.mutable_game_data()->set_data(std::to_string(step) + std::string(padding_, '\0'));
    message.mutable_game_data()->set_key(key);
    room_->Send(game_, message);
  }

  /// From one step to before another.
  void Play(int from, int to) {
    for (int step = from; step < to; ++step) {
      SendData(step, step % key_every_ == 0);
      room_->Send(game_, SnapshotMessage(step / 10.0, {{1, At(step, 0, 0)}}));
      room_->Wait(0.1);
    }
  }

  /// Each run of consecutive steps, as "10-14". It checks that each starts with a restart at a key,
  /// and that no data comes before the frame that shows its time.
  static std::vector<std::string> Runs(const ClientPtr& client) {
    std::vector<std::pair<int, int>> runs;
    std::optional<std::pair<uint32_t, int64_t>> unshown;
    for (const auto& [at, message] : client->heard) {
      if (message.has_frame()) {
        const v1::Frame& frame = message.frame();
        const int64_t shown = frame.has_replay() ? frame.replay().time_us() : frame.time_us();
        EXPECT_LE(std::exchange(unshown, std::nullopt), std::pair(frame.epoch(), shown));
      }
      if (!message.has_game_data()) continue;
      const v1::AiredGameData& data = message.game_data();
      const int step = std::stoi(data.data());
      EXPECT_EQ(data.time_us(), step * kDataStepUs);
      EXPECT_TRUE(data.restart() ? data.key() : !runs.empty() && step == runs.back().second + 1)
          << step;
      if (data.restart() || runs.empty()) runs.emplace_back(step, step);
      runs.back().second = step;
      unshown = {data.epoch(), data.time_us()};
    }
    std::vector<std::string> texts;
    for (const auto& [first, last] : runs) texts.push_back(fmt::format("{}-{}", first, last));
    return texts;
  }

  void End() {
    room_->Send(game_, "end {}");
    room_->Wait(30);
  }

  Usage usage_;
  std::optional<SimulatedRoom> room_;
  ClientPtr game_;
  int key_every_ = 10;
  size_t padding_ = 0;
};

TEST_F(GameDataShow, ComesWholeAndExactlyAsLateAsItsFeed) {
  Start("delay = 3\npublic_delay = 2");
  const ClientPtr crew = Watch("ROLE_CREW");
  const ClientPtr fan = Watch();
  const ClientPtr thinned = Watch("ROLE_SPECTATOR", "max_rate: 1 batch: 0.3");
  Play(0, 80);
  End();
  for (const auto& [client, delay] : {std::pair(crew, 3), {fan, 5}}) {
    EXPECT_THAT(Runs(client), ElementsAre("0-79"));
    for (const auto& [at, message] : client->All(v1::ServerMessage::kGameData))
      EXPECT_NEAR(at - InSeconds(Micros(message.game_data().time_us())), delay + 0.15, 0.15);
  }
  EXPECT_EQ(thinned->All(v1::ServerMessage::kGameData).size(), 80);
  EXPECT_EQ(game_->Errors() + game_->Warnings(), "");
}

TEST_F(GameDataShow, ALateJoinerStartsFromTheLastKeyOfItsOwnTime) {
  Start("delay = 3\npublic_delay = 2\nreplay_window = 0");
  Play(0, 96);
  const ClientPtr crew = Watch("ROLE_CREW");
  const ClientPtr fan = Watch();
  Play(96, 100);
  End();
  EXPECT_THAT(Runs(crew), ElementsAre("60-99"));
  EXPECT_THAT(Runs(fan), ElementsAre("40-99"));
}

TEST_F(GameDataShow, EachReplayAndTheReturnToLiveRestartAndACutDoesNot) {
  Start("public_delay = 2");
  const ClientPtr desk = Watch("ROLE_OPERATOR");
  const ClientPtr fan = Watch();
  Play(0, 50);
  room_->Send(desk, "snap {}");
  Play(50, 56);
  room_->Send(desk, "replay { from_us: 1500000 to_us: 4000000 speed: 0.5 }");
  Play(56, 61);
  room_->Send(desk, "replay { from_us: 2200000 to_us: 2650000 }");
  Play(61, 80);
  End();
  EXPECT_THAT(Runs(desk), ElementsAre("0-54", "10-17", "20-26", "60-79"));
  EXPECT_EQ(Runs(fan), Runs(desk));
}

TEST_F(GameDataShow, AnEpochsLabelAndDataAirWithItAndTheLastOnesEndIsNotLost) {
  Start("delay = 3\ntick_rate = 7");
  const ClientPtr fan = Watch();
  room_->Send(game_, "start_epoch { label: 'dunes' }");
  Play(0, 19);  // the last step is at 1.71 s
  room_->Send(game_, "start_epoch { label: 'docks' }");
  Play(10, 19);
  Play(500, 519);  // a key whose time jumps
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-18", "10-18", "500-518"));
  std::set<std::pair<uint32_t, std::string>> labels;
  for (const auto& [at, message] : fan->Frames())
    labels.emplace(message.frame().epoch(), message.frame().epoch_label());
  EXPECT_THAT(labels,
              ElementsAre(std::pair(1, "dunes"), std::pair(2, "docks"), std::pair(3, "docks")));
}

TEST_F(GameDataShow, WhatIsSentInAPauseUnderADelayWaitsForTheGameToGoOn) {
  Start("delay = 1");
  const ClientPtr fan = Watch();
  Play(0, 10);
  room_->Send(game_, "pause {}");
  room_->Send(game_, "game_data { time_us: 900000 data: 'spoiler' }");
  room_->Wait(20);
  EXPECT_EQ(fan->All(v1::ServerMessage::kGameData).size(), 10);
  room_->Send(game_, "resume {}");
  Play(10, 30);
  EXPECT_EQ(fan->All(v1::ServerMessage::kGameData).at(10).message.game_data().data(), "spoiler");
}

TEST_F(GameDataShow, AClockThatRunsOnThroughALongPauseLosesNoData) {
  Start("delay = 1");
  const ClientPtr fan = Watch();
  Play(0, 10);
  room_->Send(game_, "pause {}");
  for (int step = 10; step < 200; ++step) SendData(step, step % 10 == 0);
  room_->Wait(19);
  room_->Send(game_, "resume { time_us: 19900000 }");
  Play(200, 210);
  End();
  EXPECT_EQ(game_->Errors(), "");
  EXPECT_THAT(Runs(fan), ElementsAre("0-209"));
}

TEST_F(GameDataShow, ATimeInThePastDoesNotUndoTheDelay) {
  Start("delay = 5");
  const ClientPtr fan = Watch();
  room_->Stream(game_, 100, 110);
  SendData(0, true);
  EXPECT_THAT(game_->Errors(), HasSubstr("the game data is at 0 s"));
  SendData(1020, true);
  room_->Stream(game_, 110, 113.9);
  EXPECT_THAT(Runs(fan), IsEmpty());
  room_->Stream(game_, 113.9, 114.3);
  EXPECT_THAT(Runs(fan), ElementsAre("1020-1020"));
}

TEST_F(GameDataShow, AFastReaderGetsLargeKeysWholeOnEachOfItsFeeds) {
  Start();
  key_every_ = 1;
  padding_ = 600'000;
  const ClientPtr fan = Watch();
  room_->Send(fan, "subscribe { feed: 'main' game_data: true }");
  Play(0, 5);
  End();
  EXPECT_EQ(fan->All(v1::ServerMessage::kGameData).size(), 10);
}

TEST_F(GameDataShow, ALongCatchUpIsSpreadOverTicks) {
  Start();

  for (int i = 0; i < 5000; ++i) SendData(0, i == 0);
  key_every_ = 100;
  Play(1, 5);
  const ClientPtr fan = Watch();
  Play(5, 10);
  End();
  const auto first_frame =
      std::ranges::find_if(fan->heard, [](const auto& one) { return one.message.has_frame(); });
  EXPECT_EQ(std::count_if(fan->heard.begin(), first_frame,
                          [](const auto& one) { return one.message.has_game_data(); }),
            2000);
  EXPECT_EQ(fan->All(v1::ServerMessage::kGameData).size(), 5009);
}

TEST_F(GameDataShow, AReaderThatFallsBehindRestartsFromAKeyAndIsNotClosed) {
  Start();
  padding_ = 100'000;
  const ClientPtr fan = Watch();
  Play(0, 10);
  fan->reading = false;
  Play(10, 205);
  fan->reading = true;
  Play(205, 210);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-15", "200-209"));  // six messages pass 512 KiB
}

TEST_F(GameDataShow, AGameWithNoKeysAndItsWatchersAreTold) {
  Start();
  key_every_ = 100;
  const ClientPtr fan = Watch();
  Play(1, 105);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("100-104"));
  EXPECT_EQ(game_->All(v1::ServerMessage::kWarning).size(), 1);
  EXPECT_THAT(game_->Warnings(), HasSubstr("dropped until a key comes"));
  EXPECT_THAT(fan->Warnings(), HasSubstr("no key to start from"));
}

TEST_F(GameDataShow, WithTooFewKeysWatchersMissNothingJoinersWaitAndMemoryStaysBounded) {
  Start("replay_window = 0", {.game_data_span = 2'000'000});
  key_every_ = 600;
  padding_ = 10'000;
  const ClientPtr fan = Watch();
  Play(0, 150);
  EXPECT_THAT(game_->Warnings(), HasSubstr("no key for 10 s"));
  const ClientPtr in_time = Watch();
  Play(150, 500);
  EXPECT_THAT(game_->Warnings(), HasSubstr("--max-game-data-span"));
  EXPECT_LT(usage_.history_bytes, 1'000'000);
  const ClientPtr too_late = Watch();
  Play(500, 610);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-609"));
  EXPECT_THAT(Runs(in_time), ElementsAre("0-609"));
  EXPECT_THAT(Runs(too_late), ElementsAre("600-609"));
}

TEST_F(GameDataShow, AfterARefusalNoDeltaAirsUntilAKeyFromWhichAllRestart) {
  Start("", {.game_data_bytes = 100});
  const ClientPtr fan = Watch();
  Play(0, 13);
  padding_ = 100;
  Play(13, 14);
  padding_ = 0;
  Play(14, 25);
  room_->Send(game_, "game_data { time_us: 0 }");
  Play(25, 35);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-12", "20-24", "30-34"));
  EXPECT_THAT(game_->Errors(), HasSubstr("--max-game-data-bytes"));
  EXPECT_THAT(game_->Errors(), HasSubstr("start an epoch and send a key"));
}

TEST_F(GameDataShow, AFullHistoryRefusesSomeAndTheShowGoesOnFromKeys) {
  Start("delay = 3", {.session_history_mb = 1});
  padding_ = 50'000;
  const ClientPtr fan = Watch();
  Play(0, 200);
  EXPECT_LT(usage_.history_bytes, 1'200'000);
  End();
  EXPECT_THAT(game_->Errors(), HasSubstr("--max-session-history-mb"));
  EXPECT_GT(Runs(fan).size(), 1);
  EXPECT_EQ(fan->LiveFrames().back().message.frame().time_us(), 199 * kDataStepUs);
}

TEST_F(GameDataShow, OnlyOnePublisherSendsIt) {
  Start();
  const ClientPtr fan = Watch();
  Play(0, 5);
  const ClientPtr other = room_->Join("role: ROLE_PUBLISHER");
  const ClientPtr peer = room_->Join("role: ROLE_PEER");
  for (const ClientPtr& client : {other, peer})
    room_->Send(client, "game_data { time_us: 500000 key: true }");
  Play(5, 15);
  End();
  EXPECT_THAT(other->Errors(), HasSubstr("another publisher"));
  EXPECT_THAT(peer->Errors(), HasSubstr("may not send game_data"));
  EXPECT_THAT(Runs(fan), ElementsAre("0-14"));
}

TEST_F(GameDataShow, ARestartedGameDoesNotFollowOnFromItsLastRun) {
  Start();
  const ClientPtr fan = Watch();
  Play(0, 5);
  game_ = room_->Publisher(kFollow);
  Play(7, 15);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-4", "10-14"));
}

TEST_F(GameDataShow, AConfigCanKeepItFromSpectators) {
  for (const auto& [settings, allowed] :
       {std::pair("spectator_game_data = false", false),
        {"spectator_entities = false", false},
        {"spectator_entities = false\nspectator_game_data = true", true}}) {
    Start(settings);
    const ClientPtr crew = Watch("ROLE_CREW");
    const ClientPtr fan = Watch();
    Play(0, 5);
    EXPECT_THAT(Runs(crew), Not(IsEmpty()));
    EXPECT_EQ(Runs(fan).empty(), !allowed) << settings;
    EXPECT_EQ(fan->Errors().empty(), allowed) << settings;
  }
}

TEST_F(GameDataShow, StopsForSpectatorsWhenANewConfigKeepsItFromThem) {
  Start();
  const ClientPtr fan = Watch();
  Play(0, 5);
  room_->Send(game_, "set_config { toml: 'spectator_game_data = false' }");
  Play(5, 15);
  room_->Send(game_, "set_config { toml: '' }");
  Play(15, 20);
  End();
  EXPECT_THAT(Runs(fan), ElementsAre("0-4", "10-19"));
  EXPECT_THAT(fan->Warnings(), HasSubstr("keeps it from spectators"));
}

TEST_F(GameDataShow, WatchersInAnyAxesShareOneSerialisation) {
  Start();
  std::vector<ClientPtr> fans;
  for (const char* axes : {"AXES_UNITY", "AXES_UNREAL"})
    (fans.emplace_back(Watch(std::string("ROLE_SPECTATOR axes: ") + axes)))->reading = false;
  padding_ = 5000;
  Play(0, 5);
  std::vector<std::vector<Bytes>> queued;
  for (const ClientPtr& fan : fans) {
    fan->outbox().Take(queued.emplace_back());
    std::erase_if(queued.back(), [&](const Bytes& bytes) { return bytes->size() < padding_; });
  }
  EXPECT_EQ(queued[0].size(), 5);
  EXPECT_EQ(queued[0], queued[1]);
}

}  // namespace
}  // namespace camdirector
