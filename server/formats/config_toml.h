#pragma once

#include <string>
#include <vector>

#include "camdirector/v1/config.pb.h"
#include "formats/text_file.h"
#include "session/limits.h"

namespace camdirector {

struct LoadedConfig {
  v1::SessionConfig config;  // complete
  std::string toml;          // the same, with the overrides in it
  std::string level;         // its path as written, which is in neither of those
  bool names_axes = false;   // and does not leave them to the default
};

/// Reads and checks a config. Each override is `KEY=VALUE`, such as `delay=3` or
/// `cameras.main.chase.distance=8`. An error names the file, line and key.
LoadedConfig ReadConfig(const TextFile& file, const std::vector<std::string>& overrides,
                        const Limits& limits);

/// Reads the keys of one camera, as given: with no defaults, and no check of ranges.
v1::CameraConfig ReadCamera(const TextFile& file);

}  // namespace camdirector
