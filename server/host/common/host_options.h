#pragma once

#include <functional>
#include <memory>

#include "camdirector/v1/config.pb.h"
#include "formats/level_file.h"
#include "host/common/stopwatches.h"
#include "session/limits.h"

namespace camdirector {

class RecordingThread;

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
