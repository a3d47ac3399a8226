#pragma once

#include "host/ticks/tick_sink.h"
#include "session/instant.h"

namespace camdirector {

/// Makes one stream of the ticks that a session's successive owners air. `ClusterRoom` keeps one
/// for each tier (the crew or the spectators) that has watchers.
class TickMerger {
 public:
  /// Whose ticks they are.
  struct Source {
    uint64_t identity = 0;  // tells one session from the next of the same name
    uint64_t term = 0;      // tells its owners apart
    bool exact = false;     // that owner went on from the saved state of the one before
  };

  /// Passes a tick to `sink`. A new owner starts from the log, which lags the air a little, so what
  /// it airs again is dropped. Unless it is exact, what follows is marked as a cut.
  void Show(const Source& source, const TickOutput& tick, Tier tier, TickSink& sink);

  /// Whether the last tick came from the owner with this term.
  bool Has(uint64_t term) const { return term == term_; }

  /// Whether it has shown some of a session, but not yet its end.
  bool running() const { return identity_ != 0; }

 private:
  TickOutput Joined(TickOutput tick) const;

  uint64_t identity_ = 0;
  uint64_t term_ = 0;
  Instant shown_;
  Seconds hidden_{0};
  bool overlaps_ = false;
  bool joins_ = false;  // the next tick shown is the first of a new owner
  bool cuts_ = false;
  std::vector<uint32_t> shot_numbers_;  // as last shown, by feed
};

}  // namespace camdirector
