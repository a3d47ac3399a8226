#pragma once

#include "session/keyframe.h"

namespace camdirector {

/// Runs a log again from a keyframe, for a reader of a recording and for a node that takes a
/// session over. A keyframe has none of the play that waited in the delay, and this makes up for
/// that.
class Rebuild {
 public:
  /// Gives the new session one entry. It may throw `Refusal`.
  using Apply = std::function<std::optional<TickOutput>(const v1::LogEntry&)>;

  /// `entries` are the keyframe's `EntriesOf`, or none at the start of a log. Past that start, an
  /// entry may name what only the missing time had, so only from the start is `left_out` told of
  /// one that is refused.
  Rebuild(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries, Apply apply,
          std::function<void(const Refusal&)> left_out);

  /// `shown` is the instant that a tick entry showed. One from before the keyframe is passed over.
  std::optional<TickOutput> Take(const v1::LogEntry& entry, Instant shown = {});

  /// A later keyframe in the same log.
  void Pass(const v1::Keyframe& keyframe);

  /// The earliest that the session can show.
  Instant first() const { return first_; }
  bool has_aired() const { return has_aired_; }

  /// It did not begin at the start of the log.
  bool from_keyframe() const { return first_ != Instant(); }

 private:
  Apply apply_;
  std::function<void(const Refusal&)> left_out_;
  Instant first_;
  bool has_aired_ = false;
};

}  // namespace camdirector
