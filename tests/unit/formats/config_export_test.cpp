#include "formats/config_export.h"

#include "demo/simulated_match.h"
#include "formats/config_toml.h"
#include "formats/presets.h"
#include "support/messages.h"

namespace camdirector {
namespace {

v1::SessionConfig ConfigFrom(std::string_view toml) {
  return ReadConfig({"config", std::string(toml)}, {}, {}).config;
}

TEST(ConfigExport, ReadsBackToTheSameConfig) {
  std::vector<std::string_view> configs{DemoConfig(), R"(
    axes = "unreal"
    replay_window = 7
    spectator_entities = false
    blends = [{ to = "a", curve = "ease_in", duration = 1e-7 }]
    [[cameras]]
    name = "a"
    targets = { names = ["\"]\n[x] # é\\", "'"], ids = [7, "18446744073709551615"] }
    tripod.position = [1e12, -0.1, 0.30000000000000004]
    walls = {}
    shake = { seed = 4294967295, impulses = [{ kind = "boom" }] })"};
  for (const Preset& preset : Presets()) configs.push_back(preset.toml);
  for (const std::string_view toml : configs) {
    const v1::SessionConfig config = ConfigFrom(toml);
    EXPECT_EQ(ConfigFrom(ConfigToToml(config)).DebugString(), config.DebugString());
  }
}

TEST(ConfigExport, LeavesDefaultsOut) {
  EXPECT_EQ(
      ConfigToToml(ConfigFrom("[[cameras]]\nname = 'a'\nchase = { distance = 7, look_down = 10 }")),
      "axes = \"unity\"\n\n[[cameras]]\nname = \"a\"\n\n[cameras.chase]\ndistance = 7\n");
}

}  // namespace
}  // namespace camdirector
