#include "session/rebuild.h"

namespace camdirector {

Rebuild::Rebuild(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries,
                 Apply apply, std::function<void(const Refusal&)> left_out)
    : apply_(std::move(apply)), left_out_(std::move(left_out)) {
  if (!entries.empty()) first_ = {keyframe.epoch(), Micros(keyframe.time_us())};
  for (const v1::LogEntry& entry : entries) Take(entry);
}

std::optional<TickOutput> Rebuild::Take(const v1::LogEntry& entry, Instant shown) {
  if (entry.has_tick() && (awaits_show_ || shown < first_)) return std::nullopt;
  try {
    std::optional<TickOutput> tick = apply_(entry);
    has_aired_ = has_aired_ || tick;
    return tick;
  } catch (const Refusal& refusal) {
    if (!from_keyframe() && !awaits_show_) left_out_(refusal);
    return std::nullopt;
  }
}

void Rebuild::Restore(v1::SavedShow show) {
  v1::LogEntry entry;
  *entry.mutable_saved_show() = std::move(show);
  apply_(entry);
  awaits_show_ = false;
  has_aired_ = true;
}

/// Slots are dealt as ticks air, and a rebuilt session airs none until the delay has passed. Until
/// then, later keyframes are the only record of who holds each slot.
void Rebuild::Pass(const v1::Keyframe& keyframe) {
  if (!from_keyframe() || has_aired_) return;
  for (const v1::LogEntry& entry : keyframe.entries()) {
    if (entry.has_seating()) Take(entry);
  }
}

}  // namespace camdirector
