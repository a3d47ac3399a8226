#pragma once

#include <memory>
#include <string>

#include "camdirector/v1/common.pb.h"
#include "math/game_time.h"

namespace camdirector {

/// A server's Prometheus metrics. None names a session. Any thread may call it.
class Metrics {
 public:
  struct Levels {
    size_t connections = 0;
    size_t sessions = 0;
    size_t history_bytes = 0;
  };

  Metrics();
  ~Metrics();

  /// `cost` is that of them all.
  void TicksRun(int count, Seconds cost);

  /// `lateness` is from when the step was due; `margin` is the data in hand beyond it.
  void StepReleased(Seconds lateness, Seconds margin);

  void PosesSent(size_t count);
  void PosesSkipped(size_t count);

  /// A private camera was closed, or a spectator's entity stream stopped, for what it cost.
  void WatcherWorkShed();

  /// Counts a session that cannot keep up, for as long as the result is held.
  std::shared_ptr<void> CountOverloaded(const std::string& cause, const std::string& camera);

  /// A session that another node of a cluster ran.
  void TakenOver();

  void Recorded(size_t bytes);
  void NotRecorded(size_t bytes);

  /// Unspecified stands for a client that left by itself.
  void Closed(v1::Code reason);

  /// In Prometheus's text format.
  std::string Text(const Levels& levels);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace camdirector
