#include "cli/load.h"
#include "cli/terminal.h"

namespace camdirector {

int Check(const ConfigFlags& flags) {
  const LoadedConfig loaded = LoadConfig(flags);
  const v1::SessionConfig& config = loaded.config;
  const auto level = LoadLevel(flags, loaded);
  Print(fmt::format("{} is valid: {} Hz, delay {} s, public delay {} s\n", flags.file,
                    config.tick_rate(), config.delay(), config.public_delay()));
  for (const v1::CameraConfig& camera : config.cameras()) {
    const auto* rig = v1::CameraConfig::descriptor()->FindFieldByNumber(camera.rig_case());
    const std::string slots =
        camera.has_slots() ? fmt::format("-1 to {}-{}", camera.name(), camera.slots()) : "";
    Print(fmt::format("  {}{}: {}\n", camera.name(), slots, rig->name()));
  }
  if (level) Print(fmt::format("The level has {} triangles\n", level->triangles.size()));
  FlushOutput();
  return 0;
}

}  // namespace camdirector
