#include <fmt/ostream.h>

#include "cli/load.h"
#include "cli/terminal.h"
#include "formats/toml.h"

namespace camdirector {
namespace {

void PrintToml(const ConfigFlags& flags, const LoadedConfig& loaded) {
  const std::string& level = flags.level.empty() ? loaded.level : flags.level;
  if (!level.empty()) Print(fmt::format("level = {}\n", fmt::streamed(toml::value(level))));
  Print(loaded.toml + "\n");
}

void PrintSummary(const std::string& file, const v1::SessionConfig& config,
                  const LevelFile* level) {
  Print(fmt::format("{} is valid: {} Hz, delay {} s, public delay {} s\n", file, config.tick_rate(),
                    config.delay(), config.public_delay()));
  for (const v1::CameraConfig& camera : config.cameras()) {
    const auto* rig = v1::CameraConfig::descriptor()->FindFieldByNumber(camera.rig_case());
    const std::string slots =
        camera.has_slots() ? fmt::format("-1 to {}-{}", camera.name(), camera.slots()) : "";
    Print(fmt::format("  {}{}: {}\n", camera.name(), slots, rig->name()));
  }
  if (level != nullptr) Print(fmt::format("The level has {} triangles\n", level->triangles.size()));
}

}  // namespace

int Check(const CheckFlags& flags) {
  const LoadedConfig loaded = LoadConfig(flags.config);
  const auto level = LoadLevel(flags.config, loaded);
  if (flags.print) {
    PrintToml(flags.config, loaded);
  } else {
    PrintSummary(flags.config.file, loaded.config, level.get());
  }
  FlushOutput();
  return 0;
}

}  // namespace camdirector
