#include "tick_clock.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace camdirector::client {
namespace {

constexpr double kTicksOfMargin = 1.5;
constexpr double kSparseMargin = 2;  // ticks more, since few arrivals tell little of the jitter
constexpr double kJump = 0.25;       // s of error that is corrected at once
constexpr double kSlew = 0.05;       // the most that a correction changes the speed of play
constexpr double kRelax = 0.005;     // how fast a late arrival is forgotten, in s a second

double SecondsOf(TickClock::Time time) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

}  // namespace

void TickClock::Observe(uint64_t tick, double rate, Time arrival) {
  // A thinned feed sends the tick before a cut one tick late, so after other feeds' next.
  if (offset_ && (tick == newest_ || (cadence_.stride > 1 && tick + 1 == newest_))) return;
  if (tick < newest_ || rate != rate_) {
    offset_.reset();
    last_read_ = 0;
  }
  newest_ = tick;
  rate_ = rate;
  arrival_ = SecondsOf(arrival);
  if (rate == 0) return;

  // Play runs behind the latest of the recent arrivals, so that jitter does not starve it. The
  // wait for a write is part of that lateness, and `Allow` may have counted it a second time.
  const double seen = Seen();
  // A cut falls between the regular frames, and may wait a batch longer than any of them does.
  const double excused =
      tick % cadence_.stride != 0 ? static_cast<double>(cadence_.batch) / rate : 0;
  if (!offset_ || seen - *offset_ > kJump + excused || *offset_ - seen > kJump + 2 * Spread()) {
    Allow(true);
    return;
  }
  wanted_offset_ = std::max(wanted_offset_, seen);
  round_offset_ = cadence_.is_sparse() ? std::max(round_offset_, seen) : seen;
  const uint64_t round = cadence_.stride * cadence_.batch;
  if (tick >= round_start_ + round) {
    wanted_offset_ =
        std::max(round_offset_, wanted_offset_ - kRelax * static_cast<double>(round) / rate);
    round_start_ = tick;
    round_offset_ = std::numeric_limits<double>::lowest();
  }
  if (cadence_.is_sparse()) return;
  *offset_ += std::clamp(wanted_offset_ - *offset_, -kSlew / rate, kSlew / rate);
}

double TickClock::Read(Time now) {
  if (!offset_) return static_cast<double>(newest_);
  const double seconds = SecondsOf(now);
  if (cadence_.is_sparse()) {
    // Corrections made as frames arrive would come in lumps.
    const double most = kSlew * std::max(0.0, seconds - read_at_);
    *offset_ += std::clamp(wanted_offset_ - *offset_, -most, most);
  }
  read_at_ = std::max(read_at_, seconds);
  // A long silence must not carry the clock far past the frames that will follow it.
  const double furthest = static_cast<double>(newest_) + kJump * rate_;
  last_read_ = std::max(last_read_, std::min((seconds - *offset_) * rate_, furthest));
  return last_read_;
}

void TickClock::Expect(Cadence cadence) {
  if (cadence == cadence_) return;
  cadence_ = cadence;
  if (offset_) Allow(false);
}

void TickClock::Reconnect() {
  if (offset_ && cadence_.batch > 1) Allow(false);
}

/// The offset at which the newest frame came just in time to be drawn towards.
double TickClock::Seen() const {
  const auto stride = static_cast<double>(cadence_.stride);
  double margin = kTicksOfMargin;
  if (cadence_.is_sparse()) {
    // The server may stretch its ticks during the wait.
    margin += stride - 1 + kSparseMargin + kSlew * (stride + static_cast<double>(cadence_.batch));
  }
  return arrival_ - (static_cast<double>(newest_) - margin) / rate_;
}

/// The longest that a frame waits for its write, in s.
double TickClock::Spread() const { return static_cast<double>(cadence_.batch - 1) / rate_; }

/// Starts from the newest frame alone, which may not have waited for its write.
void TickClock::Allow(bool at_once) {
  wanted_offset_ = round_offset_ = Seen() + Spread();
  round_start_ = newest_;
  const double surplus = offset_.value_or(0) - wanted_offset_;
  if (at_once || surplus < 0 || surplus > kJump) offset_ = wanted_offset_;
}

}  // namespace camdirector::client
