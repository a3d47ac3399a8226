#pragma once

#include <atomic>

#include "camdirector/v1/config.pb.h"
#include "host/metrics.h"
#include "session/limits.h"

namespace camdirector {

/// What all the sessions of a server use together. Any thread may touch it.
struct Usage {
  std::atomic<size_t> sessions = 0;
  std::atomic<size_t> history_bytes = 0;
  std::atomic<size_t> turns = 0;  // one for each session ever started
  std::atomic<bool> draining = false;
  Metrics metrics;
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
  static void CheckRoom(const Usage& usage, const Limits& limits);

  void SetHistory(size_t bytes);

  /// Refuses if the session's history may not be `bytes` long. Peers are refused a quarter sooner,
  /// so that they cannot crowd the game server out.
  void CheckHistory(size_t bytes, v1::Role asker) const;

 private:
  Usage& usage_;
  const Limits& limits_;
  size_t bytes_ = 0;
};

/// The memory that holding every feed back for `public_delay` will take.
size_t PublicDelayBytes(const v1::SessionConfig& config, size_t more_cameras = 0);

}  // namespace camdirector
