#pragma once

#include "host/ticks/tick_sink.h"
#include "session/instant.h"

namespace camdirector {

/// Makes one stream of the ticks that a session's owners air for a tier, one after another.
class TickMerger {
 public:
  /// A new owner starts from the log, which lags the air a little. What it airs again is dropped,
  /// and what follows is marked as a cut.
  void Show(uint64_t identity, uint64_t term, const TickOutput& tick, Tier tier, TickSink& sink);

  /// The last tick came from that term's owner.
  bool Has(uint64_t term) const { return term == term_; }

  /// It has shown some of a session, and not its end.
  bool running() const { return identity_ != 0; }

 private:
  uint64_t identity_ = 0;
  uint64_t term_ = 0;
  Instant shown_;
  Seconds hidden_{0};
  bool overlaps_ = false;
  bool cuts_ = false;
};

}  // namespace camdirector
