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

  /// `at` is when a message came, or when a tick would have run had its session never moved.
  virtual void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
                      WallTime at) = 0;

  /// Called between entries, whenever the session is asked for a tick.
  virtual void Idle(WallTime /*now*/) {}
};

}  // namespace camdirector
