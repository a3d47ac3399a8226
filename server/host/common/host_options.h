#pragma once

#include <functional>
#include <memory>

#include "camdirector/v1/config.pb.h"
#include "formats/level_file.h"
#include "math/game_time.h"
#include "session/limits.h"

namespace camdirector {

// The settings and services that all of a server's sessions share. `Registry` holds them, and
// passes them to each room.

class RecordingThread;

/// Clocks that measure what work costs. Only the difference of two readings means anything. By
/// default they stand still, so that on a simulated clock all work is free.
struct Stopwatches {
  std::function<Seconds()> wall = [] { return Seconds(0); };

  /// The time that the calling thread has had a core. It is slower to read, and blames nobody for
  /// a busy machine.
  std::function<Seconds()> cpu = [] { return Seconds(0); };
};

/// What a server applies to all of its sessions.
struct HostOptions {
  v1::SessionConfig default_config;                // for a publisher that brings none
  std::shared_ptr<const LevelFile> default_level;  // until a publisher sends its own; may be null
  Limits limits;
  RecordingThread* recording_thread = nullptr;  // null to record nothing
  Stopwatches stopwatches;

  /// Runs work that is too slow for a session's thread.
  std::function<void(std::function<void()>)> in_background = [](const auto& work) { work(); };
};

}  // namespace camdirector
