#pragma once

#include "session/keyframe.h"

namespace camdirector {

/// Runs a log again from a keyframe, for rerun.cpp and reshoot.cpp in formats and for the host's
/// `Restorer`. A keyframe has the game's newest state, and not the seconds before it that had yet
/// to air. So this skips the ticks that showed those, and tolerates entries that refer to them.
class Rebuild {
 public:
  /// Gives the new session one entry. It may throw `Refusal`.
  using Apply = std::function<std::optional<TickOutput>(const v1::LogEntry&)>;

  /// `entries` are the keyframe's `EntriesOf`, or none at the start of a log. `left_out` is told of
  /// refused entries only when starting there, since after a keyframe an entry may rightly name
  /// something that existed only in the missing play.
  Rebuild(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries, Apply apply,
          std::function<void(const Refusal&)> left_out);

  /// Passes over every tick until `Restore`.
  void AwaitShow(bool awaits = true) { awaits_show_ = awaits; }

  /// Call at the place in the log where the show was saved.
  void Restore(v1::SavedShow show);

  /// `shown` is the instant that a tick entry showed. One from before the keyframe is passed over.
  std::optional<TickOutput> Take(const v1::LogEntry& entry, Instant shown = {});

  /// Call for each later keyframe in the log. Until a tick has aired, it takes from that keyframe
  /// which entity each slot of a template films.
  void Pass(const v1::Keyframe& keyframe);

  /// The earliest instant that the session can show.
  Instant first() const { return first_; }

  /// Whether its cameras have a past: it has aired a tick, or has been restored.
  bool has_aired() const { return has_aired_; }

  /// Whether the rebuild began at a keyframe, and not at the start of the log.
  bool from_keyframe() const { return first_ != Instant(); }

 private:
  Apply apply_;
  std::function<void(const Refusal&)> left_out_;
  Instant first_;
  bool has_aired_ = false;
  bool awaits_show_ = false;
};

}  // namespace camdirector
