#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "cluster/store.h"

namespace camdirector {

/// Does a node's rounds of NATS, on a thread of its own: it checks that JetStream answers, gives
/// streams the replicas that they lack, and finds sessions that have no owner.
class Caretaker {
 public:
  /// `adopt` gets the name of each such session.
  Caretaker(Store& store, std::function<void(const std::string&)> adopt)
      : store_(store), adopt_(std::move(adopt)) {}

  /// What has not answered for as long as a lease lasts, in words. Empty if all is well.
  std::string Trouble() const;

  /// Waits for the round under way.
  void Stop() { thread_ = {}; }

 private:
  void Run(const std::stop_token& stop);
  void Sweep();

  Store& store_;
  std::function<void(const std::string&)> adopt_;
  std::set<std::string> unowned_;  // at the last sweep

  std::atomic<WallTime> leases_answered_ = WallClock::now();
  std::jthread thread_{[this](const std::stop_token& stop) { Run(stop); }};
};

}  // namespace camdirector
