#include "host/clients/toml_forms.h"

#include "formats/config_toml.h"
#include "session/config.h"

namespace camdirector {

v1::CameraConfig CameraFromToml(const std::string& toml) {
  try {
    return ReadCamera({"camera", toml});
  } catch (const FileError& error) {
    throw Refusal(v1::CODE_INVALID, "{}", error.what());
  }
}

v1::SessionConfig ConfigOf(const v1::SetConfig& message, const Limits& limits) {
  if (!message.has_toml()) return CompleteConfig(message.config(), limits);
  try {
    LoadedConfig loaded = ReadConfig({"config", message.toml()}, {}, limits);
    loaded.config.set_level(loaded.level);  // so that a path is refused
    return CompleteConfig(std::move(loaded.config), limits);
  } catch (const FileError& error) {
    throw Refusal(v1::CODE_INVALID, "{}", error.what());
  }
}

void ExpandToml(v1::ClientMessage& message, const Limits& limits) {
  if (message.put_camera().has_toml()) {
    const v1::CameraConfig camera = CameraFromToml(message.put_camera().toml());
    *message.mutable_put_camera()->mutable_camera() = camera;
  }
  if (message.has_set_config()) {
    const v1::SessionConfig config = ConfigOf(message.set_config(), limits);
    *message.mutable_set_config()->mutable_config() = config;
  }
}

}  // namespace camdirector
