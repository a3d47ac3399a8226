#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "formats/presets.h"

namespace camdirector {

int PrintPreset(const std::string& name) {
  for (const Preset& preset : Presets()) {
    const std::string_view summary = preset.toml.substr(2, preset.toml.find_first_of(".\n") - 2);
    if (name.empty()) Print(fmt::format("{:10}{}\n", preset.name, summary));
    if (name == preset.name) Print(preset.toml);
  }
  FlushOutput();
  return 0;
}

}  // namespace camdirector
