#include "session/config_edits.h"

#include "director/switcher.h"
#include "session/patch.h"
#include "session/settings.h"

namespace camdirector {
namespace {

void PutCamera(v1::CameraConfig camera, const Limits& limits, v1::SessionConfig& config) {
  camera = CompleteCamera(std::move(camera), limits);
  const bool replaces = FindCamera(config, camera.name()) != nullptr;
  (replaces ? config.mutable_cameras(IndexOfCamera(config, camera.name())) : config.add_cameras())
      ->Swap(&camera);
  CheckWhole(config, limits);
}

void InsertCamera(v1::CameraConfig camera, uint32_t place, const Limits& limits,
                  v1::SessionConfig& config) {
  if (FindCamera(config, camera.name()) != nullptr)
    throw Refusal(v1::CODE_CONFLICT, "there already is a camera {}", Quoted(camera.name()));
  PutCamera(std::move(camera), limits, config);
  for (int i = config.cameras_size() - 1; std::cmp_greater(i, place); --i)
    config.mutable_cameras()->SwapElements(i, i - 1);
}

v1::SessionConfig WithDirectorPatched(v1::SessionConfig config, const v1::PatchDirector& patch,
                                      const Limits& limits) {
  const std::string name = patch.output().empty() ? std::string(kProgram) : patch.output();
  const auto output = std::ranges::find(*config.mutable_outputs(), name, &v1::OutputConfig::name);
  if (output == config.mutable_outputs()->end() || !output->has_director())
    throw Refusal(v1::CODE_NOT_FOUND, "there is no output {} with a director", Quoted(name));
  *output->mutable_director() = Patched(output->director(), patch);
  CompleteSettings(*output->mutable_director(), limits, "director");
  return CompleteConfig(std::move(config), limits);
}

void RemoveCamera(const std::string& name, const Limits& limits, v1::SessionConfig& config) {
  const int index = IndexOfCamera(config, name);
  if (config.cameras_size() == 1)
    throw Refusal(v1::CODE_INVALID, "{} is the only camera; add another first", Quoted(name));
  config.mutable_cameras()->DeleteSubrange(index, 1);
  try {
    CheckWhole(config, limits);
  } catch (const ConfigError& error) {
    throw Refusal(v1::CODE_INVALID, "{} is named by {}; change the config first", Quoted(name),
                  error.key());
  }
}

}  // namespace

v1::SessionConfig EditedConfig(v1::SessionConfig config, const v1::ClientMessage& command,
                               v1::Axes axes, const Limits& limits) {
  if (command.has_set_config()) {
    v1::SessionConfig next = CompleteConfig(command.set_config().config(), limits);
    if (next.tick_rate() == config.tick_rate()) return next;
    throw Refusal(v1::CODE_INVALID, "tick_rate cannot change from {} to {} while a session runs",
                  config.tick_rate(), next.tick_rate());
  }
  if (command.has_put_camera()) {
    v1::CameraConfig camera = command.put_camera().camera();
    ConvertPositions(camera, AxesOf(axes), AxesOf(config.axes()));
    if (command.put_camera().has_insert_at()) {
      InsertCamera(std::move(camera), command.put_camera().insert_at(), limits, config);
    } else {
      PutCamera(std::move(camera), limits, config);
    }
  } else if (command.has_patch_camera()) {
    const v1::PatchCamera& patch = command.patch_camera();
    PutCamera(
        Patched(config.cameras(IndexOfCamera(config, patch.camera())), patch, axes, config.axes()),
        limits, config);
  } else if (command.has_patch_director()) {
    return WithDirectorPatched(std::move(config), command.patch_director(), limits);
  } else if (command.has_remove_camera()) {
    RemoveCamera(command.remove_camera().camera(), limits, config);
  } else if (command.has_retarget()) {
    v1::CameraConfig camera = config.cameras(IndexOfCamera(config, command.retarget().camera()));
    *camera.mutable_targets() = command.retarget().targets();
    PutCamera(std::move(camera), limits, config);
  } else if (const std::string& name = command.snap().camera(); !name.empty()) {
    if (!FeedsOf(config).FindCamera(name)) IndexOfCamera(config, name);
  }
  return config;
}

int IndexOfCamera(const v1::SessionConfig& config, const std::string& name) {
  for (int i = 0; i < config.cameras_size(); ++i) {
    if (config.cameras(i).name() == name) return i;
  }
  const std::string family = FeedsOf(config).FamilyOf(name);
  if (family == name) throw NoSuchCamera(config, name);
  throw Refusal(v1::CODE_INVALID, "{} is a slot; change its template, {}", Quoted(name),
                Quoted(family));
}

}  // namespace camdirector
