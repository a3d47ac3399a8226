#include "session/timeline.h"

#include <algorithm>

#include "math/state_archive.h"
#include "session/config.h"
#include "world/motion_mender.h"
#include "world/world_view.h"

namespace camdirector {
namespace {

size_t BytesOf(const Cue& cue) {
  constexpr size_t kNodeBytes = sizeof(Cue) + 48;
  if (const auto* event = std::get_if<GameEvent>(&cue)) return kNodeBytes + event->kind.size();
  return kNodeBytes + std::get<HeldCommand>(cue).message->SpaceUsedLong();
}

size_t BytesOf(const Epoch& epoch) {
  constexpr size_t kEmptyBytes = 1024;
  return kEmptyBytes + epoch.world->bytes() + epoch.cue_bytes +
         (epoch.game_data ? epoch.game_data->bytes() : 0) +
         epoch.pauses.size() * sizeof(Epoch::Pause);
}

/// A time that is `reach` later, but not across a pause or past the end.
Micros Ahead(const Epoch& epoch, Micros time, Micros reach) {
  Micros horizon = time + reach;
  const auto pause = std::ranges::find_if(
      epoch.pauses, [&](const Epoch::Pause& next) { return next.from >= time; });
  if (pause != epoch.pauses.end()) horizon = std::min(horizon, pause->from);
  return std::max(time, epoch.closed ? std::min(horizon, epoch.latest) : horizon);
}

struct PastPauses {
  int64_t step = 0;
  uint32_t run = 0;
  bool paused = false;   // a pause lies before the step
  bool blocked = false;  // and has not ended
};

PastPauses SkipPauses(const Epoch& epoch, int64_t step, int rate) {
  PastPauses past{.step = step, .run = epoch.run};
  for (const Epoch::Pause& pause : epoch.pauses) {
    if (TimeOfStep(past.step, rate) <= pause.from) break;
    past.paused = true;
    past.blocked = !pause.until;
    if (!pause.until) break;
    past.step = std::max(past.step, FirstStepFrom(*pause.until + Micros(1), rate));
    past.run = pause.run_after;
  }
  return past;
}

}  // namespace

Micros Epoch::HorizonOf(Micros time, const v1::SessionConfig& config) const {
  return Ahead(*this, time, LongestForesight(config));
}

Micros Epoch::MendingHorizonOf(Micros time, const v1::SessionConfig& config) const {
  return Ahead(*this, time, std::min(kMendingTime, ToMicros(Seconds(config.delay()))));
}

std::vector<const GameEvent*> Epoch::EventsBefore(Micros time) const {
  constexpr size_t kMostEvents = 4096;
  std::vector<const GameEvent*> events;
  for (auto cue = cues.begin();
       cue != cues.end() && cue->first < time && events.size() < kMostEvents; ++cue) {
    if (const auto* event = std::get_if<GameEvent>(&cue->second)) events.push_back(event);
  }
  return events;
}

void Epoch::Reach(Micros time, Micros complete_through) {
  latest = std::max(latest, time);
  complete = std::max(complete, complete_through);
}

void Epoch::AddCue(Micros time, Cue cue) {
  cue_bytes += BytesOf(cue);
  cues.emplace(time, std::move(cue));
}

Epoch& Timeline::Open(double speed, std::shared_ptr<const v1::SessionConfig> config) {
  uint32_t number = first_epoch_;
  if (!epochs_.empty()) {
    newest().closed = true;
    number = newest().number + 1;
    closed_bytes_ += BytesOf(newest());
  }
  return epochs_.emplace_back(
      Epoch{.number = number, .speed = speed, .opening_config = std::move(config), .run = ++runs_});
}

void Timeline::Pause(Micros time) {
  Epoch& epoch = newest();
  epoch.Reach(time, time);
  epoch.pauses.push_back({.from = time});
}

void Timeline::Resume(Micros time) {
  Epoch& epoch = newest();
  epoch.Reach(time, time);
  epoch.pauses.back().until = time;
  epoch.pauses.back().run_after = ++runs_;
}

Upcoming Timeline::Next(const std::shared_ptr<const v1::SessionConfig>& config) const {
  return From(playhead_epoch_, playhead_step_, config);
}

Upcoming Timeline::After(const Step& step) const {
  return From(step.epoch, step.number, step.config);
}

Upcoming Timeline::From(uint32_t last_epoch, int64_t last_step,
                        std::shared_ptr<const v1::SessionConfig> config) const {
  Upcoming next;
  for (size_t i = last_epoch == 0 ? 0 : last_epoch - epochs_.front().number; i < epochs_.size();
       ++i) {
    const Epoch& epoch = epochs_[i];
    const bool continues = epoch.number == last_epoch;
    if (!continues && epoch.opening_config) config = epoch.opening_config;
    if (!epoch.start) continue;

    const int rate = static_cast<int>(config->tick_rate());
    const auto [number, run, paused, blocked] =
        SkipPauses(epoch, continues ? last_step + 1 : FirstStepFrom(*epoch.start, rate), rate);
    next.paused |= paused;
    const Micros time = TimeOfStep(number, rate);
    if (blocked || (epoch.closed && time > epoch.latest)) continue;
    // In real time the delay brings the data to mend with, and a stall must not hold the show for
    // it. An unpaced session has no delay, so it waits for that data while some sample is in doubt.
    const Micros horizon = epoch.HorizonOf(time, *config);
    const bool ready = epoch.closed || (horizon <= epoch.complete &&
                                        (horizon <= epoch.doubted_after ||
                                         epoch.MendingHorizonOf(time, *config) <= epoch.complete));
    next.step = Step{epoch.number, number, time, run, epoch.speed, ready, config};
    return next;
  }
  next.over = newest().closed;
  return next;
}

std::shared_ptr<const v1::SessionConfig> Timeline::ConfigOnTheWayTo(uint32_t number) const {
  for (; number > playhead_epoch_; --number) {
    const Epoch* epoch = Find(number);
    if (epoch != nullptr && epoch->opening_config) return epoch->opening_config;
  }
  return nullptr;
}

Vec3 Timeline::ShiftOnTheWayTo(uint32_t number) const {
  Vec3 shift{0};
  for (; number > current_epoch() && !Find(number)->opening_config; --number)
    shift += Find(number)->carried_origin;
  return shift;
}

std::vector<Cue> Timeline::Advance(uint32_t number, int64_t step, Micros time) {
  std::vector<Cue> passed;
  for (uint32_t n = current_epoch(); n <= number; ++n) {
    Epoch& epoch = epochs_.at(n - epochs_.front().number);
    const auto end = n < number ? epoch.cues.end() : epoch.cues.upper_bound(time);
    for (auto cue = epoch.cues.begin(); cue != end; cue = epoch.cues.erase(cue)) {
      epoch.cue_bytes -= BytesOf(cue->second);
      passed.push_back(std::move(cue->second));
    }
    while (!epoch.pauses.empty() && epoch.pauses.front().until.value_or(Micros::max()) < time) {
      epoch.run = epoch.pauses.front().run_after;
      epoch.pauses.pop_front();
    }
  }
  playhead_epoch_ = number;
  playhead_step_ = step;
  playhead_time_ = std::min(time, kMaxGameTime);
  return passed;
}

std::vector<Cue> Timeline::TakeCuesBefore(Micros time, bool events_too) {
  Epoch& epoch = epochs_.at(playhead_epoch_ - epochs_.front().number);
  std::vector<Cue> taken;
  for (auto cue = epoch.cues.begin(); cue != epoch.cues.end() && cue->first < time;) {
    if (!events_too && std::holds_alternative<GameEvent>(cue->second)) {
      ++cue;
      continue;
    }
    epoch.cue_bytes -= BytesOf(cue->second);
    taken.push_back(std::move(cue->second));
    cue = epoch.cues.erase(cue);
  }
  return taken;
}

GameDataView Timeline::AirGameData(bool hold_paused) {
  Epoch& epoch = epochs_.at(playhead_epoch_ - epochs_.front().number);
  if (!epoch.game_data) return {};
  const GameDataLog& log = *epoch.game_data;
  uint64_t& aired = epoch.game_data_aired;
  while (aired < log.end() && log[aired].reached <= playhead_time_ &&
         !(hold_paused && log[aired].paused_at >= playhead_time_))
    ++aired;
  return GameDataView::Of(epoch.game_data, aired);
}

const Epoch* Timeline::Find(uint32_t number) const {
  if (number < epochs_.front().number || number > newest().number) return nullptr;
  return &epochs_[number - epochs_.front().number];
}

void Timeline::ForgetBefore(uint32_t epoch, Micros time) {
  while (epochs_.front().number < std::min(epoch, playhead_epoch_)) epochs_.pop_front();
  if (Epoch& oldest = epochs_.front(); oldest.number == epoch) {
    oldest.world->ForgetBefore(time - kViewMemory);
    if (GameDataLog* log = oldest.game_data.get()) {
      const uint64_t end = std::min(log->EndAt(time - kViewMemory), oldest.game_data_aired);
      log->ForgetBefore(log->KeyBefore(end).value_or(end));
    }
  }
  closed_bytes_ = 0;
  for (size_t i = 0; i + 1 < epochs_.size(); ++i) closed_bytes_ += BytesOf(epochs_[i]);
}

size_t Timeline::bytes() const { return closed_bytes_ + BytesOf(newest()); }

void Timeline::SaveOrRestore(StateArchive& state, const Limits& limits) {
  uint32_t number = playhead_epoch_;
  int64_t step = playhead_step_;
  Micros time = playhead_time_;
  state(number, step, time);
  state.Require(number >= current_epoch() && number <= newest().number && Find(number)->start &&
                time >= -kMaxGameTime && std::abs(static_cast<double>(step)) < 1e15);
  if (state.restoring()) Advance(number, step, time);
  for (; number <= newest().number; ++number) {
    Epoch& epoch = epochs_[number - epochs_.front().number];
    state(epoch.opening_config, epoch.carried_origin, epoch.cues);
    if (!state.restoring()) continue;
    if (epoch.opening_config)
      epoch.opening_config =
          std::make_shared<const v1::SessionConfig>(CompleteConfig(*epoch.opening_config, limits));
    epoch.cue_bytes = 0;
    for (const auto& [due, cue] : epoch.cues) {
      const auto* held = std::get_if<HeldCommand>(&cue);
      state.Require(held == nullptr || (held->message && v1::Axes_IsValid(held->axes)));
      epoch.cue_bytes += BytesOf(cue);
    }
  }
}

}  // namespace camdirector
