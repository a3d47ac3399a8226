#pragma once

#include "host/common/host_options.h"
#include "session/refusal.h"

namespace camdirector {

/// The CPU time that one `Audience` may spend on what its watchers choose to make costly: private
/// cameras, requests about them, and spectators' entity streams. It has a share of each tick, and
/// can save a little up.
class WatcherBudget {
 public:
  /// What one subscription has been costing.
  struct Cost {
    Seconds usual{0};  // a tick; a fading average
    int ticks = 0;     // how many it has run, up to the span of that average
  };

  explicit WatcherBudget(const HostOptions& options) : options_(options) {}

  /// `session_load` is the share of real time that the session itself takes, which comes first.
  void BeginTick(Seconds tick_length, double session_load);

  /// Does one subscription's work for the tick, and returns true. While the budget is overdrawn, it
  /// returns false instead, unless the work is known to cost no more than an equal share.
  template <typename Work>
  bool TrySpend(Cost& cost, const Work& work) {
    ++spenders_;
    if (overdrawn() && (cost.ticks == 0 || cost.usual > equal_share_)) return false;
    Note(Spend(work), cost);
    return true;
  }

  /// Does work in any case, and returns what it cost.
  template <typename Work>
  Seconds Spend(const Work& work) {
    const Seconds start = options_.stopwatches.cpu();
    try {
      work();
    } catch (const Refusal&) {
      Charge(options_.stopwatches.cpu() - start);
      throw;
    }
    return Charge(options_.stopwatches.cpu() - start);
  }

  /// Adds one tick to a subscription's average.
  static void Note(Seconds spent, Cost& cost);

  bool overdrawn() const { return credit_.count() < 0; }

  /// The CPU time that the budget gains on each tick.
  Seconds allowance() const { return allowance_; }

 private:
  Seconds Charge(Seconds spent);

  const HostOptions& options_;
  Seconds credit_{INFINITY};  // the first tick lowers it to the most that can be saved
  Seconds allowance_{0};
  Seconds equal_share_{0};  // of the allowance, among the last tick's spenders
  size_t spenders_ = 0;
};

}  // namespace camdirector
