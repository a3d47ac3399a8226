#pragma once

#include <deque>

#include "cluster/messages.h"

namespace camdirector {

/// What a session's stream holds, as far as its owner must know to keep the stream short.
class StreamContents {
 public:
  /// What no new owner could need.
  struct Outdated {
    uint64_t before = 0;         // all before this sequence number; 0 for none
    std::vector<uint64_t> idle;  // later pieces
  };

  /// Notes a chapter (a stretch of the log), with the sequence numbers of its first and last piece.
  void Add(const node::Chapter& chapter, uint64_t first, uint64_t last);

  /// Forgets what has become outdated, and returns that.
  Outdated Trim();

  bool empty() const { return keyframes_.empty(); }

  /// Whether a keyframe names the level with that id.
  bool Needs(const std::string& level) const;

 private:
  struct Keyframe {
    Instant instant;
    uint64_t sequence;
    std::string level;  // an id, or empty
  };

  struct Show {
    v1::SavedShow saved;  // without its state
    uint64_t sequence;
  };

  std::deque<Keyframe> keyframes_;
  std::deque<Show> shows_;
  /// The pieces of chapters in which game time stood still and nothing was said but steering. A
  /// later saved show has all that they did, so a pause does not make the stream grow.
  std::deque<uint64_t> idle_;
  v1::Aired aired_;         // to spectators, by the end of the last chapter
  v1::Aired aired_before_;  // by the end of the one before
};

}  // namespace camdirector
