#pragma once

#include "cluster/takeover.h"

namespace camdirector {

/// Gets a `ClusterRoom` ready to take a session from an owner that drains. It rebuilds the session
/// off the room's thread while that owner still airs it, so that the hand-over is short.
class Heir {
 public:
  /// It posts to the room when it is ready.
  Heir(const Node& node, const std::string& session, PostToRoom post);

  /// It is also ready if the rehearsal has failed. The takeover then starts from nothing.
  bool ready() const { return ready_since_ != kNever; }

  /// Whether it has been ready for so long that the hand-over must have gone elsewhere.
  bool Lapsed(WallTime now) const;

  /// Set if this node cannot have the session.
  const std::optional<Refusal>& refusal() const { return refusal_; }

  /// Null unless it is ready, and the rehearsal worked.
  std::shared_ptr<StoredSession> TakeRehearsed() { return std::move(rehearsed_); }

 private:
  Mailbox mailbox_;
  std::shared_ptr<StoredSession> rehearsed_;
  std::optional<Refusal> refusal_;
  WallTime ready_since_ = kNever;
};

}  // namespace camdirector
