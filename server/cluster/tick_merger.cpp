#include "cluster/tick_merger.h"

#include <utility>

namespace camdirector {
namespace {

/// A new owner that waits for its publisher stands a little before what has aired. That step back
/// is shown only if the wait is long.
constexpr Seconds kLongestHidden{3};

}  // namespace

void TickMerger::Show(const Source& source, const TickOutput& tick, Tier tier, TickSink& sink) {
  if (running() && (source.term != term_ || source.identity != identity_)) {
    joins_ = true;
    overlaps_ = source.identity == identity_;
    cuts_ = cuts_ || !overlaps_ || !source.exact;
  }
  if (tick.ended) {
    sink.Show(tier, joins_ ? Joined(tick) : tick);
    *this = {};
    return;
  }
  identity_ = source.identity;
  term_ = source.term;

  const Instant instant{tick.epoch, tick.time};
  const bool live = tick.state == v1::FRAME_STATE_LIVE;
  if (overlaps_ && (live ? instant <= shown_ : instant < shown_)) {
    if (live || (hidden_ += tick.tick_length()) < kLongestHidden) return;
    cuts_ = cuts_ || joins_;
  } else {
    overlaps_ = overlaps_ && instant == shown_;
    shown_ = instant;
    hidden_ = {};
  }
  if (joins_) {
    sink.Show(tier, Joined(tick));
  } else {
    sink.Show(tier, tick);
  }
  joins_ = cuts_ = false;
  shot_numbers_.clear();
  for (const Picture& picture : tick.pictures) shot_numbers_.push_back(picture.shot_number);
}

/// A new owner's first tick, as it follows the last one shown.
TickOutput TickMerger::Joined(TickOutput tick) const {
  if (cuts_) {
    tick.CutEveryFeed();
    return tick;
  }
  tick.handed_over = true;
  // A command that the last owner obeyed, but had not stored, has been undone.
  for (size_t i = 0; i < std::min(tick.pictures.size(), shot_numbers_.size()); ++i)
    tick.pictures[i].cut = tick.pictures[i].cut || tick.pictures[i].shot_number != shot_numbers_[i];
  return tick;
}

}  // namespace camdirector
