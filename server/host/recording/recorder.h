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
  /// Starts a new file. `live` must not have taken any entry yet.
  Recorder(RecordingThread& recording_thread, const std::string& name, const LiveSession& live,
           const Limits& limits);

  /// Goes on with the recording that `live` has been restored from.
  Recorder(RecordingThread& recording_thread, std::shared_ptr<RecordingQueue> queue,
           const LiveSession& live)
      : recording_thread_(recording_thread), live_(live), queue_(std::move(queue)) {}

  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() override;

  void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
              WallTime at) override;

  /// Writes a keyframe and a saved show if they are due.
  void Idle(WallTime now) override;

  /// Adds its time, and returns a number for `HasWritten`.
  uint64_t Write(v1::Standing standing, WallTime now);

  /// Whether the disk has been offered that standing, and all before it.
  bool HasWritten(uint64_t number) const;

 private:
  RecordingThread& recording_thread_;
  const LiveSession& live_;
  std::shared_ptr<RecordingQueue> queue_;
  UnixClock unix_clock_;
  v1::Records records_;
  KeyframeTimer keyframes_;
};

}  // namespace camdirector
