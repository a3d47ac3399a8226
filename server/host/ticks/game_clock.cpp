#include "host/ticks/game_clock.h"

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr double kIntervalsOfBuffer = 1.5;

constexpr Seconds kPeakMemory{5};  // half-life
constexpr Micros kMarkMemory = std::chrono::seconds(1);

}  // namespace

void GameClock::Observe(const Session& session, SenderId id, bool own_clock, WallTime now) {
  const Epoch& epoch = session.timeline().newest();
  const Sender& sender = session.sender(id);
  const uint32_t run = session.timeline().newest_run();
  if (epoch.speed == 0 || !epoch.start || epoch.paused()) return;
  const bool streams = sender.epoch == epoch.number;
  if (!streams && run == live_run_) return;
  const Micros complete = streams ? sender.complete : epoch.complete;

  const Seconds offset = OffsetBetween(now, complete, epoch.speed);
  // Only leaders leave marks, so that a follower's clock cannot pull the feed forward.
  if (Leads(sender, own_clock, run)) {
    const Micros latest = streams ? std::max(sender.latest, complete) : complete;
    live_.Observe(OffsetBetween(now, latest, epoch.speed), now);
    AddMark({run, complete, offset});
    // A publisher that only resumed the game leaves the lead to those who stream.
    if (!streams) leader_rank_ = 0;
  }
  const Seconds lateness = id != leader_ ? offset - live_.value().value_or(offset) : Seconds(0);

  Rhythm& rhythm = rhythms_[id];
  if (rhythm.run == run && complete > rhythm.complete) {
    Learn(rhythm, Seconds(complete - rhythm.complete) / epoch.speed, lateness);
    SizeBuffer();
  }
  rhythm.run = run;
  rhythm.complete = complete;
}

void GameClock::Forget(SenderId id) {
  rhythms_.erase(id);
  if (id == leader_) leader_rank_ = 0;
}

void GameClock::AddMark(const Mark& mark) {
  const auto in_the_run = [&] { return !marks_.empty() && marks_.back().run == mark.run; };
  while (in_the_run() && marks_.back().offset >= mark.offset) marks_.pop_back();
  if (!in_the_run() || marks_.back().time < mark.time) marks_.push_back(mark);
}

bool GameClock::Leads(const Sender& sender, bool own_clock, uint32_t run) {
  const int rank = (sender.role == v1::ROLE_PUBLISHER ? 3 : 1) + (own_clock ? 0 : 1);
  if (run != live_run_ || rank > leader_rank_) {
    live_ = {};
    live_run_ = run;
    leader_ = sender.id;
    leader_rank_ = rank;
  }
  const bool shares_the_games_clock = sender.role == v1::ROLE_PUBLISHER && !own_clock;
  return sender.id == leader_ || shares_the_games_clock;
}

void GameClock::Learn(Rhythm& rhythm, Seconds interval, Seconds lateness) {
  const auto fading_peak = [&](Seconds peak, Seconds value) {
    return std::max(peak * (1 - EaseShare(kPeakMemory, interval)), value);
  };
  Seconds& usual = rhythm.usual_interval;
  // One long silence is not a change of rate.
  usual = usual.count() == 0 ? std::min(interval, Seconds(1))
                             : usual + (std::min(interval, 3 * usual) - usual) / 8;
  rhythm.long_interval =
      fading_peak(rhythm.long_interval, interval < kStaleAfter ? interval : Seconds(0));
  rhythm.lateness = fading_peak(rhythm.lateness, std::min(lateness, 2 * kStaleAfter));
}

std::optional<Seconds> GameClock::OffsetOf(const Step& step) {
  while (!marks_.empty() && marks_.front().run < step.run) marks_.pop_front();
  if (marks_.empty() || marks_.front().run != step.run) return std::nullopt;
  size_t reached = 0;  // the first mark that covers the step, or else the last of its run
  while (marks_[reached].time < step.time && reached + 1 < marks_.size() &&
         marks_[reached + 1].run == step.run) {
    ++reached;
  }
  // Earlier marks steady the estimate, unless the game has frozen since.
  for (; reached > 0 && (marks_.front().time < step.time - kMarkMemory ||
                         marks_[reached].offset - marks_.front().offset > kStaleAfter);
       --reached) {
    marks_.pop_front();
  }
  return marks_.front().offset;
}

void GameClock::SizeBuffer() {
  std::optional<Seconds> least;
  Seconds most_that_is_prompt{0};
  for (const auto& [id, rhythm] : rhythms_) {
    if (rhythm.usual_interval.count() == 0) continue;
    const Seconds need = rhythm.lateness +
                         kIntervalsOfBuffer * std::max(rhythm.usual_interval, rhythm.long_interval);
    least = std::min(least.value_or(need), need);
    if (need <= kStaleAfter) most_that_is_prompt = std::max(most_that_is_prompt, need);
  }
  buffer_ = std::max(least.value_or(buffer_), most_that_is_prompt);
}

std::optional<Seconds> GameClock::LiveOffsetFor(SenderId id, uint32_t run) const {
  return run == live_run_ && id != leader_ ? live_.value() : std::nullopt;
}

}  // namespace camdirector
