#include "cli/load.h"
#include "cli/terminal.h"

namespace camdirector {

int Check(const ConfigFlags& flags) {
  const v1::SessionConfig config = LoadConfig(flags).config;
  Print(fmt::format("{} is valid: {} Hz, delay {} s, public delay {} s\n", flags.file,
                    config.tick_rate(), config.delay(), config.public_delay()));
  for (const v1::CameraConfig& camera : config.cameras()) {
    const auto* rig = v1::CameraConfig::descriptor()->FindFieldByNumber(camera.rig_case());
    Print(fmt::format("  {}: {}\n", camera.name(), rig->name()));
  }
  FlushOutput();
  return 0;
}

}  // namespace camdirector
