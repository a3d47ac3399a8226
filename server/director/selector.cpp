#include "director/selector.h"

namespace camdirector {

void Selector::Configure(SelectorSettings settings) {
  if (settings.sequence != settings_.sequence) {
    step_ = 0;
    held_ = Seconds(0);
  }
  settings_ = std::move(settings);
}

void Selector::Take(const CameraHandle& camera) {
  taken_ = current_ = camera;
  lost_for_ = Seconds(0);
}

void Selector::KeepTo(const CameraBank& bank) {
  if (bank.Find(taken_) == nullptr) taken_ = {};
  if (bank.Find(current_) == nullptr) current_ = {};
}

const CameraHandle& Selector::Choose(const CameraBank& bank, const Moment& moment) {
  const Seconds elapsed = moment.stepped ? moment.length : Seconds(0);
  KeepTo(bank);
  const bool lost = !current_.empty() && !bank.HasTarget(current_);
  lost_for_ = lost ? lost_for_ + elapsed : Seconds(0);
  if (lost && lost_for_ < settings_.patience) return current_;

  const CameraHandle* choice = &taken_;
  if (taken_.empty() && !settings_.sequence.empty()) choice = &InSequence(bank, elapsed);
  if (!bank.HasTarget(*choice)) {
    if (const CameraHandle* highest = HighestPriority(bank)) choice = highest;
  }
  if (!choice->empty() && *choice != current_ && (current_.empty() || bank.HasTarget(*choice))) {
    current_ = *choice;
    lost_for_ = Seconds(0);
  }
  if (current_.empty()) current_ = settings_.first;
  return current_;
}

const CameraHandle& Selector::InSequence(const CameraBank& bank, Seconds elapsed) {
  const auto& sequence = settings_.sequence;
  const bool over = held_ > sequence[step_].hold - Micros(1);
  if (over || !bank.HasTarget(sequence[step_].camera)) {
    const size_t end = settings_.loop ? step_ + sequence.size() + 1 : sequence.size();
    for (size_t next = step_ + 1; next < end; ++next) {
      if (!bank.HasTarget(sequence[next % sequence.size()].camera)) continue;
      step_ = next % sequence.size();
      held_ = Seconds(0);
      break;
    }
  }
  held_ += elapsed;
  return sequence[step_].camera;
}

/// Among equals, the one on air stays.
const CameraHandle* Selector::HighestPriority(const CameraBank& bank) const {
  const SelectorSettings::Ranked* best = nullptr;
  for (const SelectorSettings::Ranked& ranked : settings_.ranked) {
    const bool outranks = best == nullptr || ranked.priority > best->priority ||
                          (ranked.priority == best->priority && ranked.camera == current_);
    if (outranks && bank.HasTarget(ranked.camera)) best = &ranked;
  }
  return best != nullptr ? &best->camera : nullptr;
}

}  // namespace camdirector
