#include "host/ticks/pacer.h"

#include <cmath>
#include <numbers>

namespace camdirector {
namespace {

constexpr double kSlew = 0.05;  // the most that a correction stretches a tick

/// The most that a session's steps are put off, in ticks. With the usual buffer of 1.5 ticks, a
/// snapshot still shows within two.
constexpr double kMostStagger = 0.3;

constexpr std::chrono::milliseconds kLevelCheck{5};

bool LevelIsBeingBuilt(const Step& step, const Timeline& timeline) {
  const auto& level = timeline.Find(step.epoch)->world->LevelAt(step.time).level;
  return level && !level->prepared();
}

Seconds TickLength(const Step& step) { return Seconds(1 / step.speed) / step.config->tick_rate(); }

}  // namespace

// Multiples of the golden ratio spread evenly, however many there are.
Pacer::Pacer(size_t turn)
    : stagger_(kMostStagger * std::fmod(static_cast<double>(turn) * std::numbers::phi, 1.0)) {}

void Pacer::Continue(const Step& shown, WallTime now) {
  last_step_ = shown;
  last_tick_ = now;
  catching_up_ = true;
}

Pacer::Decision Pacer::Next(const Session& session, GameClock& clock, WallTime now) {
  const Upcoming next = session.upcoming();
  if (next.over) return {.tick = true};
  if (!next.step) return StandStill(next.paused, kNever, now);

  const WallTime due = DueTime(*next.step, clock);
  if (due > now || !next.step->ready) return StandStill(next.paused, due > now ? due : kNever, now);
  if (LevelIsBeingBuilt(*next.step, session.timeline())) {
    return StandStill(next.paused, now + kLevelCheck, now);
  }
  const bool delay_shortened =
      last_step_ && next.step->speed > 0 && session.config()->delay() < last_step_->config->delay();
  if (delay_shortened) return Release(LastDue(*next.step, session.timeline(), clock, now), now);
  if (next.step->speed == 0) return Release(*next.step, now);
  catching_up_ = catching_up_ && now - due > TickLength(*next.step);
  const WallTime soonest = After(last_tick_, TickLength(*next.step) / kCatchUpSpeed);
  if (catching_up_ && soonest > now) return {.wake = soonest};
  Decision decision = Release(*next.step, now);
  decision.lateness = now - due;
  decision.catching_up = catching_up_;
  return decision;
}

WallTime Pacer::DueTime(const Step& step, GameClock& clock) {
  if (step.speed == 0) return WallTime::min();
  const std::optional<Seconds> offset = clock.OffsetOf(step);
  if (!offset) return kNever;
  const v1::SessionConfig& config = *step.config;
  wanted_lag_ = *offset + TickLength(step) * stagger_ +
                (config.has_buffer() ? Seconds(config.buffer() / step.speed) : clock.buffer());
  if (!last_step_ || last_step_->run != step.run ||
      std::chrono::abs(wanted_lag_ - lag_) > kStaleAfter) {
    lag_ = wanted_lag_;
  }
  return After(WallTime{}, lag_ + (Seconds(step.time) + Seconds(config.delay())) / step.speed);
}

Step Pacer::LastDue(Step step, const Timeline& timeline, GameClock& clock, WallTime now) {
  while (true) {
    const std::optional<Step> after = timeline.After(step).step;
    if (!after || !after->ready || after->speed == 0 || LevelIsBeingBuilt(*after, timeline))
      return step;
    // Asking about a later run makes the clock forget this one, so ask a copy.
    std::optional<GameClock> copy = after->run != step.run ? std::optional(clock) : std::nullopt;
    if (DueTime(*after, copy ? *copy : clock) > now) return step;
    step = *after;
  }
}

Pacer::Decision Pacer::Release(const Step& step, WallTime now) {
  if (step.speed > 0) {
    const Seconds most = TickLength(step) * kSlew;
    lag_ += std::clamp(wanted_lag_ - lag_, -most, most);
  }
  last_step_ = step;
  last_tick_ = now;
  standing_ = false;
  return {.tick = true, .step = step};
}

Pacer::Decision Pacer::StandStill(bool paused, WallTime step_due, WallTime now) {
  if (!last_step_ || last_step_->speed == 0) return {.wake = step_due};
  const Seconds patience = standing_ || paused ? Seconds(0) : kStaleAfter;
  const WallTime due = After(last_tick_, TickLength(*last_step_) + patience);
  if (due > now) return {.wake = std::min(due, step_due)};
  // Ticks that the host itself slept through are not worth making up.
  last_tick_ = now - due > kStaleAfter ? now : due;
  standing_ = true;
  return {.tick = true};
}

}  // namespace camdirector
