#pragma once

#include <span>
#include <string_view>

namespace camdirector {

struct Preset {
  std::string_view name;
  std::string_view toml;
};

/// The built-in configs of server/presets.
std::span<const Preset> Presets();

}  // namespace camdirector
