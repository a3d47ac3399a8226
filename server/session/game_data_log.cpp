#include "session/game_data_log.h"

#include <algorithm>

namespace camdirector {

void GameDataLog::Add(GameDatum datum) {
  bytes_ += datum.bytes();
  items_.push_back(std::move(datum));
}

uint64_t GameDataLog::EndAt(Micros time) const {
  return begin_ +
         (std::ranges::upper_bound(items_, time, {}, &GameDatum::reached) - items_.begin());
}

std::optional<uint64_t> GameDataLog::KeyBefore(uint64_t end) const {
  return end > begin_ ? (*this)[end - 1].start_key : std::nullopt;
}

void GameDataLog::ForgetBefore(uint64_t number) {
  for (; begin_ < number && !items_.empty(); ++begin_) {
    bytes_ -= items_.front().bytes();
    items_.pop_front();
  }
}

void GameDataLog::Renumber(uint64_t end) {
  const uint64_t shift = end - this->end();  // unsigned arithmetic wraps, so it may also lower them
  begin_ += shift;
  for (GameDatum& datum : items_) {
    if (datum.start_key) *datum.start_key += shift;
  }
}

}  // namespace camdirector
