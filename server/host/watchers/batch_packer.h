#pragma once

#include "host/clients/client.h"
#include "host/watchers/tick_encoder.h"
#include "host/watchers/watcher_budget.h"

namespace camdirector {

/// Holds a batch of a watcher's messages, and sends them as one `packed` message. All such
/// watchers' batches start on the same ticks, so those with the same feeds share each pack.
class BatchPacker {
 public:
  explicit BatchPacker(Client& client) : client_(client), held_(client.carrier()) {}

  /// Where the feeds' messages go on this tick.
  Client& destination() { return holds_ ? held_ : client_; }

  /// Call after each tick. Returns whether the client has something to flush.
  bool EndTick(bool ends_batch, TickEncoder& encoder, Format format, WatcherBudget& budget);

  /// Sends what is held, since another message must follow it. The rest of the batch goes unpacked.
  void Interrupt(TickEncoder& encoder, Format format, WatcherBudget& budget);

 private:
  class Held final : public Client {
   public:
    explicit Held(Carrier carrier) { set_carrier(carrier); }

   private:
    void Wake() override {}
    void OnClosing(const Refusal& /*reason*/) override {}
  };

  void SendHeld(TickEncoder& encoder, Format format, WatcherBudget& budget);

  Client& client_;
  Held held_;
  bool holds_ = false;
};

}  // namespace camdirector
