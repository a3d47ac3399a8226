#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "cadence.h"

namespace camdirector::client {

/// Follows the server's ticks from their arrival times, a little behind, and never backwards.
class TickClock {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// `rate` is in ticks a real second, or 0 if the session is unpaced.
  void Observe(uint64_t tick, double rate, Time arrival);

  /// The tick to draw, with its fraction.
  double Read(Time now);

  /// How frames come from now on. If they will take longer, the clock waits for them at once.
  void Expect(Cadence cadence);

  /// Another connection's writes fall on other ticks.
  void Reconnect();

  Cadence cadence() const { return cadence_; }

 private:
  double Seen() const;
  double Spread() const;
  void Allow(bool at_once);

  Cadence cadence_;
  double rate_ = 0;
  uint64_t newest_ = 0;
  double arrival_ = 0;            // s: of the newest
  std::optional<double> offset_;  // s: when tick 0 would have been drawn
  double wanted_offset_ = 0;
  uint64_t round_start_ = 0;  // a round is the ticks in which frames take every place in a batch
  double round_offset_ = 0;   // s: what the round's latest arrival asks for
  double last_read_ = 0;
  double read_at_ = 0;  // s
};

}  // namespace camdirector::client
