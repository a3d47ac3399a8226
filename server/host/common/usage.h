#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "camdirector/v1/config.pb.h"
#include "host/common/metrics.h"
#include "session/limits.h"
#include "session/refusal.h"

namespace camdirector {

// Counts a server's sessions and their history against its limits. `Registry` owns the `Usage`, and
// each `LiveSession` holds a `SessionShare` of it.

inline Refusal Stopping() { return {v1::CODE_SHUTTING_DOWN, "the server is stopping"}; }

/// What all the sessions of a server use together. Any thread may touch it.
struct Usage {
  std::atomic<size_t> sessions = 0;
  std::atomic<size_t> relayed_sessions = 0;  // that other nodes run, and that have watchers here
  std::atomic<size_t> history_bytes = 0;
  std::atomic<size_t> turns = 0;  // one for each session ever started
  std::atomic<bool> draining = false;
  Metrics metrics;

  std::mutex mutex;                             // guards adding a session, and the list below
  std::list<std::atomic<size_t>> history_held;  // bytes, by each session
};

/// One session's part of `Usage`, for as long as it lives.
class SessionShare {
 public:
  /// Refuses if the server is full or draining.
  SessionShare(Usage& usage, const Limits& limits);
  SessionShare(const SessionShare&) = delete;
  SessionShare& operator=(const SessionShare&) = delete;
  ~SessionShare();

  /// Refuses as the constructor would now.
  static void CheckCapacity(const Usage& usage, const Limits& limits);

  void SetHistory(size_t bytes);

  /// Whether the session's history may be `bytes` long. Peers are refused a quarter sooner, so that
  /// they cannot crowd the game server out.
  bool MayHold(size_t bytes, v1::Role asker) const { return LimitPassed(bytes, asker) == nullptr; }

  /// The limit that a history of `bytes` would exceed, or null.
  size_t Limits::* LimitPassed(size_t bytes, v1::Role asker) const;

  /// Throws `Refusal` unless `MayHold` is true.
  void CheckHistory(size_t bytes, v1::Role asker) const;

 private:
  bool IsWithinItsShare(size_t bytes, size_t most) const;

  Usage& usage_;
  const Limits& limits_;
  std::list<std::atomic<size_t>>::iterator held_;
};

/// The memory that holding every feed back for `public_delay` will take.
size_t PublicDelayBytes(const v1::SessionConfig& config, size_t more_cameras = 0);

}  // namespace camdirector
