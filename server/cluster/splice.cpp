#include "cluster/splice.h"

#include <utility>

namespace camdirector {

void Splice::Show(uint64_t identity, uint64_t term, const TickOutput& tick, Tier tier,
                  Screens& screens) {
  if (tick.ended) {
    *this = {};
    screens.Show(tier, tick);
    return;
  }
  if (running() && (term != term_ || identity != identity_)) {
    cuts_ = true;
    overlaps_ = identity == identity_;
  }
  identity_ = identity;
  term_ = term;
  const Instant instant{tick.epoch, tick.time};
  if (overlaps_ && (tick.state == v1::FRAME_STATE_LIVE ? instant <= shown_ : instant < shown_))
    return;
  overlaps_ = overlaps_ && instant == shown_;
  shown_ = instant;
  if (!std::exchange(cuts_, false)) {
    screens.Show(tier, tick);
    return;
  }
  TickOutput cut = tick;
  cut.jumped = true;
  for (Picture& picture : cut.pictures) picture.cut = true;
  screens.Show(tier, cut);
}

}  // namespace camdirector
