#pragma once

#include "host/common/wall_time.h"
#include "session/session.h"

namespace camdirector {

/// Hears each entry that a `LiveSession` takes. `Recorder` and a cluster's `Journal` implement it.
class LogListener {
 public:
  virtual ~LogListener() = default;

  /// Called with a new session, before its first entry.
  virtual void Opened(const Session& /*session*/) {}

  /// `behind` is how late a tick is because its session has moved to this server.
  virtual void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
                      Seconds behind) = 0;

  /// Called between entries, whenever the session is asked for a tick.
  virtual void Idle(WallTime /*now*/) {}
};

}  // namespace camdirector
