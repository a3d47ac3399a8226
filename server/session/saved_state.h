#pragma once

#include "camdirector/v1/recording.pb.h"
#include "session/instant.h"
#include "session/refusal.h"
#include "session/state_version.h"
#include "world/world_view.h"

namespace camdirector {

// A session goes on exactly as it would have from three things: a keyframe that is old enough for
// the history that it needs, the log from there without its ticks, and a saved show. This says
// which keyframes and shows go together.

inline void CheckStateVersion(uint64_t version) {
  if (version != StateVersion())
    throw Refusal(v1::CODE_INVALID, "its state was saved by another version of camdirector");
}

inline bool IsGameTime(Micros time) { return time >= -kMaxGameTime && time <= kMaxGameTime; }

/// The first instant that a session rebuilt from this keyframe can show. The keyframe that opens a
/// log has no entries, and comes before every instant.
inline Instant InstantOf(const v1::Keyframe& keyframe) {
  if (keyframe.entries().empty()) return {};
  return {keyframe.epoch(), Micros(keyframe.time_us())};
}

inline Instant InstantOf(const v1::SavedShow& show) {
  return {show.epoch(), Micros(show.time_us())};
}
inline Instant InstantOf(const v1::Aired& aired) {
  return {aired.epoch(), Micros(aired.time_us())};
}

/// Whether this version rebuilds the game's side from it to the bit.
inline bool IsExact(const v1::Keyframe& keyframe) {
  return keyframe.entries().empty() ||
         keyframe.entries().rbegin()->saved_game().version() == StateVersion();
}

/// The latest instant of a keyframe that has all that cameras read when they show `shown`.
inline Instant KeyframeNeededFor(Instant shown) {
  return {shown.epoch, std::max(shown.time, -kMaxGameTime) - kViewMemory};
}

/// The same for all that may be shown after a saved show, replays included.
inline Instant KeyframeNeededFor(const v1::SavedShow& show) {
  return KeyframeNeededFor(Instant{show.epoch(), Micros(show.needs_from_us())});
}

/// Whether this version can go on from it, and so air again every tick after `aired`.
inline bool IsOfUse(const v1::SavedShow& show, const v1::Aired& aired) {
  return show.version() == StateVersion() && show.tick() <= aired.ticks() &&
         InstantOf(show) <= InstantOf(aired);
}

}  // namespace camdirector
