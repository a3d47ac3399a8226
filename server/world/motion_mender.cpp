#include "world/motion_mender.h"

#include <algorithm>
#include <utility>

namespace camdirector {
namespace {

using std::chrono::milliseconds;

// Repeated values. Times have some room for uneven stamps.
constexpr Micros kLongestHold = kMendingTime + milliseconds(20);
constexpr Micros kLongestFirstHold = milliseconds(260);  // with no earlier step to go by
constexpr double kLeastHeldStep = 0.025;                 // m; less is a slow drift that was rounded
constexpr double kLeastStalledSpeed = 1.5;  // m/s; something slower may really stop and go
constexpr double kSameVelocity = 0.6;       // the most change, as a share of the greater speed
constexpr double kSameInterval = 2.5;       // the greatest ratio
constexpr double kSameLength = 5;           // the greatest ratio

// False samples.
constexpr Micros kLongestExcursion = milliseconds(102);
constexpr double kLeastMiss = 0.5;      // m
constexpr double kLeastMissSpeed = 15;  // m/s; nothing real changes its speed so in one step
constexpr double kReturnShare = 0.25;   // of the last miss, within which the entity is back

bool AreAlike(double a, double b, double ratio) { return std::max(a, b) <= ratio * std::min(a, b); }

/// The velocities are in m/s.
bool KeptGoing(const Vec3& before, const Vec3& after) {
  const double speed = glm::length(after);
  return speed >= kLeastStalledSpeed &&
         glm::distance(after, before) <= kSameVelocity * std::max(speed, glm::length(before));
}

double LengthOf(const Between& range) { return InSeconds(range.before - range.after); }

Vec3 VelocityOver(const Between& range, const Vec3& step) {
  return range.before > range.after ? step / LengthOf(range) : Vec3(0);
}

bool IsSaid(Jump jump) { return jump == Jump::kGuessed || jump == Jump::kCertain; }

}  // namespace

double MotionMender::Motion::MissOf(Micros time, const Vec3& place) const {
  const Vec3 step = place - position;
  const Vec3 expected = velocity * InSeconds(std::min(time - changed, 2 * kLongestHold));
  const double square = glm::dot(expected, expected);
  const double share = square > 0 ? std::clamp(glm::dot(step, expected) / square, 0.0, 1.0) : 0;
  return glm::distance(step, expected * share);
}

void MotionMender::Motion::Advance(Micros time, const Vec3& to, Jump jump, Micros at_rest_until,
                                   Findings& findings) {
  const bool said = IsSaid(jump);
  const Micros left = std::min(std::max(at_rest_until, std::exchange(reported, time)), time);
  if (to == position && !said) return;
  const Between hold{std::exchange(changed, time), time};
  const Vec3 step = to - std::exchange(position, to);
  const double metres = glm::length(step);
  const double seconds = LengthOf(hold);
  const Vec3 velocity_before = std::exchange(velocity, VelocityOver(hold, step));

  // Repeats were stale if the entity kept its velocity through them, or if they come in a rhythm.
  const bool repeated = left > hold.after;
  const bool may_be_stale =
      repeated && time - hold.after <= kLongestHold && metres >= kLeastHeldStep;
  const bool in_rhythm =
      may_be_stale && last_hold && AreAlike(seconds, LengthOf(*last_hold), kSameInterval) &&
      AreAlike(metres, glm::length(velocity_before) * LengthOf(*last_hold), kSameLength);
  const bool stale = in_rhythm || (may_be_stale && KeptGoing(velocity_before, velocity));
  if (in_rhythm || !repeated) update_interval = repeated ? time - hold.after : Micros(0);

  const bool first = !std::exchange(has_moved, true) && time - hold.after <= kLongestFirstHold;
  const Micros set_off =
      stale || first ? hold.after : std::min(std::max(time - update_interval, hold.after), left);
  if (set_off > hold.after) teleports.Step(0, set_off - hold.after);
  findings.teleported = (teleports.Step(metres, time - set_off) && jump == Jump::kUnsaid) || said;

  if (stale && !findings.teleported) findings.stale_samples = hold;
  if (in_rhythm && !findings.teleported && !last_hold_is_real)
    findings.earlier_stale_samples = last_hold;
  last_hold = may_be_stale ? std::optional(hold) : std::nullopt;
  last_hold_is_real = stale || findings.teleported;

  if (findings.teleported || seconds == 0) {
    noise.Restart();
  } else {
    noise.Step(to, step, Seconds(seconds));
  }
  facing.Step(noise.steadied().value_or(to), findings.teleported, noise.noise());
}

bool MotionMender::Returns(Micros time, const Vec3& position, Jump jump) {
  const double miss = excursion_->before.MissOf(time, position);
  const bool returns = jump != Jump::kCertain && time > motion_->reported &&
                       miss < kReturnShare * excursion_->miss &&
                       glm::distance(position, motion_->position) > excursion_->miss / 2;
  excursion_->miss = miss;
  if (returns) motion_ = excursion_->before;
  if (returns || jump == Jump::kCertain || time - excursion_->start > kLongestExcursion)
    excursion_.reset();
  return returns;
}

Micros MotionMender::DoubtedAfter(Micros now) const {
  if (!motion_) return Micros::max();
  const bool may_return = excursion_ && now - excursion_->start <= kLongestExcursion + kLongestHold;
  const Motion& motion = may_return ? excursion_->before : *motion_;
  if (now - motion.changed > kLongestHold) return may_return ? motion.changed : Micros::max();
  return motion.last_hold && !motion.last_hold_is_real ? motion.last_hold->after : motion.changed;
}

MotionMender::Findings MotionMender::Step(Micros time, const Vec3& position, Jump jump,
                                          Micros at_rest_until) {
  Findings findings;
  if (!motion_) {
    motion_ = {.position = position, .reported = time, .changed = time};
    motion_->facing.Step(position, false);
    return findings;
  }
  if (excursion_ && Returns(time, position, jump)) {
    findings.false_samples = {motion_->reported, time};
    jump = Jump::kNone;
    at_rest_until = motion_->reported;
  } else if (!excursion_ && jump != Jump::kCertain && position != motion_->position &&
             time > motion_->reported) {
    const double miss = motion_->MissOf(time, position);
    const Seconds elapsed = time - std::max(motion_->reported, at_rest_until);
    if (miss > std::max(kLeastMiss, kLeastMissSpeed * elapsed.count()))
      excursion_ = {*motion_, time, miss};
  }
  motion_->Advance(time, position, jump, at_rest_until, findings);
  findings.steadied = motion_->noise.steadied();
  findings.facing = motion_->facing.facing();
  return findings;
}

}  // namespace camdirector
