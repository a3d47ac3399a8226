#include "cluster/tick_merger.h"

#include <utility>

namespace camdirector {
namespace {

/// A new owner that waits for its publisher stands a little before what has aired. That step back
/// is shown only if the wait is long.
constexpr Seconds kLongestHidden{3};

}  // namespace

void TickMerger::Show(uint64_t identity, uint64_t term, const TickOutput& tick, Tier tier,
                      TickSink& sink) {
  if (tick.ended) {
    *this = {};
    sink.Show(tier, tick);
    return;
  }
  if (running() && (term != term_ || identity != identity_)) {
    cuts_ = true;
    overlaps_ = identity == identity_;
  }
  identity_ = identity;
  term_ = term;
  const Instant instant{tick.epoch, tick.time};
  const bool live = tick.state == v1::FRAME_STATE_LIVE;
  if (overlaps_ && (live ? instant <= shown_ : instant < shown_)) {
    if (live || (hidden_ += tick.tick_length()) < kLongestHidden) return;
  } else {
    overlaps_ = overlaps_ && instant == shown_;
    shown_ = instant;
    hidden_ = {};
  }
  if (!std::exchange(cuts_, false)) {
    sink.Show(tier, tick);
    return;
  }
  TickOutput cut = tick;
  cut.CutEveryFeed();
  sink.Show(tier, cut);
}

}  // namespace camdirector
