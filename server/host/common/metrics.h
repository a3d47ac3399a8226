#pragma once

#include <memory>
#include <string>

#include "camdirector/v1/common.pb.h"
#include "math/game_time.h"

namespace camdirector {

/// A server's Prometheus metrics, none of which names a session. Rooms, recordings and connections
/// add to them, and the HTTP API serves them. Any thread may call it.
class Metrics {
 public:
  struct Levels {
    size_t connections = 0;
    size_t sessions = 0;
    size_t history_bytes = 0;
  };

  Metrics();
  ~Metrics();

  /// `cost` is the time that all `count` ticks took together.
  void TicksRun(int count, Seconds cost);

  /// `lateness` is from when the step was due; `margin` is the data in hand beyond it.
  void StepReleased(Seconds lateness, Seconds margin);

  /// The plain counters. metrics.cpp says what each counts.
  enum Count : uint8_t {
    kPosesSent,
    kPosesSkipped,
    kWorkShed,
    kTakeovers,
    kRecorded,
    kNotRecorded,
    kSegmentsMade,
    kSegmentRequests
  };
  void Add(Count counter, size_t amount = 1);

  /// Counts a session that cannot keep up, for as long as the result is held.
  std::shared_ptr<void> CountOverloaded(const std::string& cause, const std::string& camera);

  /// Counts a closed connection. `CODE_UNSPECIFIED` stands for a client that left by itself.
  void Closed(v1::Code reason);

  /// In Prometheus's text format.
  std::string Text(const Levels& levels);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace camdirector
