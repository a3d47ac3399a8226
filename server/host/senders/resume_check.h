#pragma once

#include "host/common/wall_time.h"
#include "session/session.h"

namespace camdirector {

/// Keeps a `resume` with a wrong time from stopping a feed. The span up to that time is skipped, so
/// the session would wait until the game's snapshots got there. `Admission` owns it.
class ResumeCheck {
 public:
  explicit ResumeCheck(const Session& session) : session_(session) {}

  /// Refuses a time that the game's clock cannot have reached during the pause.
  void CheckResume(SenderId publisher, const v1::Resume& resume, WallTime now);

  /// Call after the session has taken a pause.
  void NotePause(WallTime now) {
    paused_at_ = now;
    resumer_ = 0;
  }

  struct Repair {
    v1::ClientMessage message;
    std::string warning;
  };

  /// The message to log before a publisher's snapshot, if its last `resume` had a wrong time.
  std::optional<Repair> RepairBefore(SenderId publisher, const v1::Snapshot& snapshot);

 private:
  const Session& session_;
  std::optional<WallTime> paused_at_;  // empty if the pause began on another server
  SenderId resumer_ = 0;               // 0 once its next snapshot has been judged
  std::optional<Instant> resumed_at_;  // empty if its resume was refused
};

}  // namespace camdirector
