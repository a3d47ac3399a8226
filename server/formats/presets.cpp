#include "formats/presets.h"

namespace camdirector {

std::span<const Preset> Presets() {
  static constexpr Preset kPresets[] = {
#include "presets.inc"
  };
  return kPresets;
}

}  // namespace camdirector
