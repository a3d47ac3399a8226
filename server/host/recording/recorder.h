#pragma once

#include "host/recording/keyframe_timer.h"
#include "host/ticks/log_listener.h"

namespace camdirector {

class RecordingThread;
class RecordingQueue;

/// Hands one session's log to the `RecordingThread`. `LiveSession` owns one if the server records.
/// It lives on the session's thread, and never waits for the disk.
class Recorder final : public LogListener {
 public:
  /// `session` must not have taken any entry yet.
  Recorder(RecordingThread& recording_thread, const std::string& name, const Session& session,
           const Limits& limits);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override;

  void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
              Seconds behind) override;

  /// Writes a keyframe if one is due.
  void Idle(WallTime now) override;

 private:
  RecordingThread& recording_thread_;
  const Session& session_;
  std::shared_ptr<RecordingQueue> queue_;
  v1::Records records_;
  KeyframeTimer keyframes_;
};

}  // namespace camdirector
