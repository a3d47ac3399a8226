#include "game_data_queue.h"

#include <span>
#include <utility>

namespace camdirector::client {
namespace {

constexpr double kLongestInterval = 0.5;  // s

size_t CostOf(const GameData& data) { return data.data.size() + 64; }

}  // namespace

void GameDataQueue::Add(const v1::AiredGameData& message) {
  const GameTime time(message.time_us());
  const double gap = std::chrono::duration<double>(time - std::exchange(last_time_, time)).count();
  if (message.restart()) {
    ++run_;
  } else if (gap <= kLongestInterval) {
    interval_ = std::max(interval_, gap);
  }
  const std::span bytes = std::as_bytes(std::span(message.data()));
  items_.push_back(
      {run_,
       {message.epoch(), time, {bytes.begin(), bytes.end()}, message.key(), message.restart()}});
  bytes_ += CostOf(items_.back().data);
  while (!items_.empty() && (bytes_ > kMostBytes || (wants_key_ && !items_.front().data.key))) {
    TakeOldest();
    wants_key_ = true;
  }
  if (!items_.empty() && std::exchange(wants_key_, false)) items_.front().data.restart = true;
}

void GameDataQueue::HandOver(uint64_t run, Sampled& sample) {
  const auto is_due = [&](const Item& item) {
    return item.run < run || (item.run == run && (item.data.epoch != sample.epoch ||
                                                  item.data.time <= sample.shown_time()));
  };
  while (!items_.empty() && is_due(items_.front())) sample.game_data.push_back(TakeOldest());
  if (!items_.empty() && items_.front().run == run) sample.next_game_data = items_.front().data;
}

GameData GameDataQueue::TakeOldest() {
  GameData data = std::move(items_.front().data);
  items_.pop_front();
  bytes_ -= CostOf(data);
  return data;
}

}  // namespace camdirector::client
