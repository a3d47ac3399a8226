#pragma once

#include <map>
#include <memory>
#include <vector>

#include "camdirector/v1/config.pb.h"

namespace camdirector {

/// What `retarget` and `set_director` have changed since a config came into force. These come in
/// the midst of a show, so they leave the config alone, and are written into a copy only for
/// someone who asks to read it.
struct Overrides {
  std::vector<std::shared_ptr<const v1::Targets>> targets;  // by place in the config; null for none
  std::map<std::string, bool> director_enabled;             // by output

  /// `config` is the one that they were made under.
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
