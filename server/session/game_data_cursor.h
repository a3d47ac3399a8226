#pragma once

#include "session/tick_output.h"

namespace camdirector {

/// One reader's place in the game data of one feed. It decides when the reader must restart from a
/// key. A watcher's subscription has one, and so do a cluster's relay and the playing of a
/// recording.
class GameDataCursor {
 public:
  /// Consecutive items of a log.
  struct Range {
    const GameDataLog* log = nullptr;
    uint64_t from = 0;
    uint64_t to = 0;
    bool restart = false;  // its first item does not follow on from what the reader has had

    bool empty() const { return from >= to; }
    bool RestartsAt(uint64_t number) const {
      return (restart && number == from) || (*log)[number].restart;
    }
  };

  /// What the reader has not yet had of one tick, in the order to send it.
  struct Due {
    Range rest;   // of an epoch that has just ended
    Range shown;  // up to the time that the feed shows; with no log if it has no key to start from
  };

  /// Call once for each tick, and then `Advance`. The ranges are valid until the log next changes.
  Due Follow(const TickOutput& tick, std::string_view feed);

  /// The reader has had all of `Due::shown` before that number.
  void Advance(uint64_t to);

 private:
  bool GoesOnIn(const GameDataView& view, const ReplayClock* replay) const;

  std::shared_ptr<const GameDataLog> log_;
  std::optional<ReplayClock> replay_;  // as of the last tick
  std::optional<uint64_t> next_;       // empty if the reader must restart
  uint64_t end_ = 0;                   // of the last tick's view
};

}  // namespace camdirector
