#include "cluster/recent_ticks.h"

namespace camdirector {
namespace {

/// They are sent all at once, and NATS drops a reader that is 64 MiB behind.
constexpr size_t kMostRecentBytes = 24 << 20;

}  // namespace

void RecentTicks::Add(uint64_t serial, std::string tick, WallTime now, Seconds kept_for) {
  last_serial_ = serial;
  bytes_ += tick.size();
  ticks_.emplace_back(now, std::move(tick));
  while (!ticks_.empty() && (bytes_ > kMostRecentBytes || now - ticks_.front().first > kept_for)) {
    bytes_ -= ticks_.front().second.size();
    ticks_.pop_front();
  }
}

void RecentTicks::Resend(uint64_t after,
                         const std::function<void(const std::string&)>& send) const {
  if (after > last_serial_ || last_serial_ - after > ticks_.size()) return;
  for (size_t i = ticks_.size() - (last_serial_ - after); i < ticks_.size(); ++i)
    send(ticks_[i].second);
}

}  // namespace camdirector
