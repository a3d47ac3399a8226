#include "host/ticks/public_delay.h"

namespace camdirector {
namespace {

/// A delay that is shortened by less than this is caught up with, and skips no tick.
constexpr Seconds kSkipWhenOverdue{0.5};

}  // namespace

void PublicDelay::Push(TickOutput tick, WallTime now, Seconds behind) {
  tick.plans = {};
  const double delay = tick.config->public_delay();
  // A new epoch's own config does not reach back to the epoch before.
  if (!held_.empty() && held_.back().delay != delay && held_.back().tick.epoch == tick.epoch) {
    shortened_ = shortened_ || delay < held_.back().delay;
    for (Held& held : held_) {
      held.delay = delay;
      held.behind = false;
    }
  }
  tick.events.insert(tick.events.begin(), last_events_.begin(), last_events_.end());
  last_events_.clear();
  const WallTime pushed = After(now, -behind);
  // Earlier play, aired before it was known how late the session is, must not hold this back.
  for (auto held = held_.rbegin();
       behind.count() > 0 && held != held_.rend() && held->pushed > pushed; ++held) {
    held->pushed = pushed;
    held->behind = true;
  }
  if (held_.full()) held_.set_capacity(held_.size() + held_.size() / 8 + 1);
  held_.push_back({std::move(tick), pushed, delay, behind.count() > 0});
}

std::optional<TickOutput> PublicDelay::Pop(WallTime now) {
  if (NextDue() > now) {
    shortened_ = false;
    return std::nullopt;
  }
  // Ticks that are overdue for any other reason, such as a stall of the server, are all shown.
  const bool overdue = std::exchange(shortened_, false) && held_.front().tick.speed > 0 &&
                       !held_.front().behind && now - NextDue() > kSkipWhenOverdue;
  last_pop_ = now;
  TickOutput tick = std::move(held_.front().tick);
  held_.pop_front();

  bool skipped = false;
  while (overdue && NextDue() <= now && !held_.front().tick.ended) {
    TickOutput& later = held_.front().tick;
    tick.events.insert(tick.events.end(), later.events.begin(), later.events.end());
    later.events = std::move(tick.events);
    tick = std::move(later);
    held_.pop_front();
    skipped = true;
  }
  skips_ += skipped ? 1 : 0;
  if (skipped) tick.CutEveryFeed();
  for (Picture& picture : tick.pictures) picture.shot_number += skips_;
  return tick;
}

WallTime PublicDelay::NextDue() const {
  if (held_.empty()) return kNever;
  const Held& next = held_.front();
  if (!next.behind || next.tick.speed == 0) return next.Due();
  // A little faster than the crew's ticks, so that it keeps up with those.
  const Seconds gap = next.tick.tick_length() / next.tick.speed / (kCatchUpSpeed + 1);
  return std::max(next.Due(), After(last_pop_, gap));
}

const TickOutput* PublicDelay::newest() const {
  const auto found =
      std::find_if(held_.rbegin(), held_.rend(), [](const Held& held) { return !held.tick.ended; });
  return found != held_.rend() ? &found->tick : nullptr;
}

void PublicDelay::CancelEnd() {
  if (held_.empty() || !held_.back().tick.ended) return;
  last_events_ = std::move(held_.back().tick.events);
  held_.pop_back();
}

}  // namespace camdirector
