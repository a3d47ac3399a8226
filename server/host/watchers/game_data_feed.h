#pragma once

#include "host/clients/client.h"
#include "host/watchers/tick_encoder.h"

namespace camdirector {

/// Sends one feed's game data to one watcher, as fast as that reads it. A `Subscription` has one if
/// it asks for game data.
class GameDataFeed {
 public:
  /// What one connection may still be sent on one tick, over all of its feeds.
  struct Allowance {
    size_t bytes = 0;
    size_t messages = 0;
  };

  /// Finds what is due on the tick. Call it on every tick. `may_see` is false while the config
  /// keeps game data from this watcher.
  void Follow(const std::string& feed, const TickOutput& tick, bool may_see, Client& client);

  /// Whether `Send` would be the first to serialise what is due.
  bool NeedsEncoding(const std::string& feed, const TickEncoder& encoder, Carrier carrier) const;

  /// Sends what `Follow` found. If this is not called, that is due again on the next tick.
  /// `allowance` is empty until the first of the connection's feeds has something to send.
  void Send(const std::string& feed, TickEncoder& encoder, Client& client,
            std::optional<Allowance>& allowance);

 private:
  GameDataCursor cursor_;
  GameDataCursor::Due due_;
  uint32_t ticks_without_key_ = 0;
  bool may_see_ = true;
};

}  // namespace camdirector
