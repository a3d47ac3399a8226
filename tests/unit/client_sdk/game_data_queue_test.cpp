#include "src/game_data_queue.h"

#include <gmock/gmock.h>

#include "src/backlog.h"

namespace camdirector::client {
namespace {

TEST(GameDataQueue, PastItsBoundDropsUpToAKeyAndMarksThatAsARestart) {
  GameDataQueue queue;
  v1::AiredGameData message;
  message.mutable_data()->resize(GameDataQueue::kMostBytes / 8);
  for (int step = 0; step < 10; ++step) {
    message.set_time_us(step);
    message.set_key(step % 6 == 0);
    message.set_restart(step == 0);
    queue.Add(message);
  }
  Sampled sample;
  sample.time = GameTime(9);
  queue.HandOver(queue.newest_run(), sample);
  ASSERT_EQ(sample.game_data.size(), 4);
  EXPECT_EQ(sample.game_data[0].time, GameTime(6));
  EXPECT_TRUE(sample.game_data[0].restart);
  EXPECT_FALSE(sample.game_data[1].restart);
}

TEST(Backlog, OnceItHasDroppedGameDataItSendsNoDeltaUntilAKeyThatRestarts) {
  Backlog backlog(v1::ROLE_PUBLISHER);
  const auto add = [&](int step, bool key, size_t bytes) {
    v1::ClientMessage message;
    message.mutable_game_data()->set_time_us(step);
    message.mutable_game_data()->set_key(key);
    message.mutable_game_data()->mutable_data()->resize(bytes);
    return backlog.Add(std::move(message));
  };
  const uint64_t filling = add(0, true, Backlog::kMostBytes);
  add(1, true, 1);
  backlog.OnAck(filling);
  add(2, false, 1);
  EXPECT_TRUE(backlog.empty());
  add(3, true, 1);
  v1::ClientMessage sent;
  ASSERT_TRUE(sent.ParseFromString(backlog.TakeUnsent().substr(4)));
  EXPECT_EQ(sent.game_data().time_us(), 3);
  EXPECT_TRUE(sent.game_data().restart());
}

}  // namespace
}  // namespace camdirector::client
