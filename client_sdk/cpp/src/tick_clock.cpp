#include "tick_clock.h"

#include <algorithm>
#include <cmath>

namespace camdirector::client {
namespace {

constexpr double kTicksOfMargin = 1.5;
constexpr double kJump = 0.25;    // s of error that is corrected at once
constexpr double kSlew = 0.05;    // the most that a correction changes the speed of play
constexpr double kRelax = 0.005;  // how fast a late arrival is forgotten, in s a second

double SecondsOf(TickClock::Time time) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

}  // namespace

void TickClock::Observe(uint64_t tick, double rate, Time arrival) {
  if (offset_ && tick == newest_) return;
  if (tick < newest_ || rate != rate_) {
    offset_.reset();
    last_read_ = 0;
  }
  newest_ = tick;
  rate_ = rate;
  if (rate == 0) return;

  // Play runs behind the latest of the recent arrivals, so that jitter does not starve it.
  const double seen = SecondsOf(arrival) - (static_cast<double>(tick) - kTicksOfMargin) / rate;
  if (!offset_ || std::abs(seen - *offset_) > kJump) {
    offset_ = wanted_offset_ = seen;
    return;
  }
  wanted_offset_ = std::max(seen, wanted_offset_ - kRelax / rate);
  *offset_ += std::clamp(wanted_offset_ - *offset_, -kSlew / rate, kSlew / rate);
}

double TickClock::Read(Time now) {
  if (!offset_) return static_cast<double>(newest_);
  // A long silence must not carry the clock far past the frames that will follow it.
  const double furthest = static_cast<double>(newest_) + kJump * rate_;
  last_read_ = std::max(last_read_, std::min((SecondsOf(now) - *offset_) * rate_, furthest));
  return last_read_;
}

}  // namespace camdirector::client
