#pragma once

#include <map>
#include <memory>
#include <vector>

#include "camdirector/v1/config.pb.h"

namespace camdirector {

/// What `retarget` and `set_director` have changed since a config came into force. They come in the
/// midst of a show, so `CameraSystem` keeps them apart from the config, and each `TickOutput`
/// carries them. They are written into a copy only for someone who asks to read the config.
struct Overrides {
  std::vector<std::shared_ptr<const v1::Targets>> targets;  // by place in the config; null for none
  std::map<std::string, bool> director_enabled;             // by output

  /// Returns `config` with the overrides in it. It must be the config that they were made under.
  v1::SessionConfig AppliedTo(v1::SessionConfig config) const {
    for (size_t i = 0; i < targets.size(); ++i) {
      if (targets[i]) *config.mutable_cameras(static_cast<int>(i))->mutable_targets() = *targets[i];
    }
    for (v1::OutputConfig& output : *config.mutable_outputs()) {
      if (director_enabled.contains(output.name()))
        output.mutable_director()->set_enabled(director_enabled.at(output.name()));
    }
    return config;
  }
};

}  // namespace camdirector
