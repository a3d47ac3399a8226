#include "session/game_data_cursor.h"

namespace camdirector {

GameDataCursor::Due GameDataCursor::Follow(const TickOutput& tick, std::string_view feed) {
  Due due;
  if (tick.handed_over && log_) {
    for (const auto& log : {tick.ended_game_data, tick.GameDataOn(feed).log}) {
      if (log && log->epoch() == log_->epoch()) log_ = log;
    }
  }
  if (log_ && next_ < log_->begin()) next_.reset();
  if (next_ && !replay_ && log_ == tick.ended_game_data)
    due.rest = {log_.get(), *next_, log_->end()};

  const GameDataView& view = tick.GameDataOn(feed);
  const ReplayClock* replay = tick.ReplayOn(feed);
  // A reader that has missed some can skip it, if there is a newer key.
  const bool skips = (next_ < end_ || tick.jumped) && view.key > next_;
  if (skips || !GoesOnIn(view, replay)) next_.reset();
  if (log_ != view.log) log_ = view.log;
  replay_ = replay != nullptr ? std::optional(*replay) : std::nullopt;
  end_ = view.end;
  if (next_) {
    due.shown = {log_.get(), *next_, end_};
  } else if (log_ && view.key >= log_->begin()) {
    due.shown = {log_.get(), *view.key, end_, /*restart=*/true};
  }
  return due;
}

void GameDataCursor::Advance(uint64_t to) { next_ = to; }

bool GameDataCursor::GoesOnIn(const GameDataView& view, const ReplayClock* replay) const {
  if (view.log != log_ || replay_.has_value() != (replay != nullptr)) return false;
  return replay == nullptr || (replay->from == replay_->from && replay->to == replay_->to &&
                               replay->speed == replay_->speed && replay->time >= replay_->time);
}

}  // namespace camdirector
