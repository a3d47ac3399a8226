#pragma once

#include "host/recording/keyframe_timer.h"

namespace camdirector {

class RecordingThread;
class RecordingQueue;

/// Hands one session's log to the archive. It lives on the session's thread, and never waits.
class Recorder {
 public:
  /// The session has taken no entry yet.
  Recorder(RecordingThread& recording_thread, const std::string& name, const Session& session,
           const Limits& limits);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// The session has taken `entry`.
  void Add(const v1::LogEntry& entry, const std::optional<TickOutput>& tick);

  void KeyframeIfDue(WallTime now);

 private:
  RecordingThread& recording_thread_;
  const Session& session_;
  std::shared_ptr<RecordingQueue> queue_;
  v1::Records records_;
  KeyframeTimer keyframes_;
};

}  // namespace camdirector
