#pragma once

#include "host/ticks/tick_sink.h"
#include "session/instant.h"

namespace camdirector {

/// Makes one stream of the ticks that a session's successive owners air. `ClusterRoom` keeps one
/// for each tier (the crew or the spectators) that has watchers.
class TickMerger {
 public:
  /// Passes a tick to `sink`. A new owner starts from the log, which lags the air a little, so what
  /// it airs again is dropped, and what follows is marked as a cut. `identity` tells one session
  /// from the next of the same name, and `term` tells its owners apart.
  void Show(uint64_t identity, uint64_t term, const TickOutput& tick, Tier tier, TickSink& sink);

  /// Whether the last tick came from the owner with this term.
  bool Has(uint64_t term) const { return term == term_; }

  /// Whether it has shown some of a session, but not yet its end.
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
