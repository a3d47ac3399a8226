#pragma once

#include <deque>
#include <functional>
#include <string>

#include "host/common/wall_time.h"

namespace camdirector {

/// The last seconds of one tier's ticks, as their `Owner` sent them to other nodes. NATS delivers
/// each at most once, so a node that has missed some asks for them again.
class RecentTicks {
 public:
  /// Serials rise by one. It drops those that are older than `kept_for`.
  void Add(uint64_t serial, std::string tick, WallTime now, Seconds kept_for);

  /// Calls `send` with each tick after that serial, unless some of those have been dropped.
  void Resend(uint64_t after, const std::function<void(const std::string&)>& send) const;

 private:
  std::deque<std::pair<WallTime, std::string>> ticks_;
  uint64_t last_serial_ = 0;
  size_t bytes_ = 0;
};

}  // namespace camdirector
