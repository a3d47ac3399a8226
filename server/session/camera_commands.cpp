// The handlers of the commands for a session's cameras and outputs.
#include <fmt/format.h>

#include "session/camera_spec.h"
#include "session/camera_system.h"
#include "session/config_edits.h"
#include "session/decode.h"
#include "session/message_kinds.h"
#include "session/output_spec.h"
#include "session/settings.h"
#include "session/values.h"

namespace camdirector {

void CameraSystem::Apply(const v1::ClientMessage& command, v1::Axes axes, const World* world) {
  switch (command.body_case()) {
    case v1::ClientMessage::kSetConfig:
      return Install(EditedConfig(*table_.config(), command, axes, limits_));
    case v1::ClientMessage::kPutCamera:
      return Install(EditedConfig(ConfigInForce(), command, axes, limits_),
                     command.put_camera().camera().name());
    case v1::ClientMessage::kPatchCamera:
      return Install(EditedConfig(ConfigInForce(), command, axes, limits_),
                     command.patch_camera().camera());
    case v1::ClientMessage::kPatchDirector:
      return Install(EditedConfig(ConfigInForce(), command, axes, limits_));
    case v1::ClientMessage::kRemoveCamera:
      return Install(EditedConfig(ConfigInForce(), command, axes, limits_),
                     command.remove_camera().camera());
    case v1::ClientMessage::kRetarget:
      overrides_.targets[table_.Retarget(command.retarget(), limits_)] =
          std::make_shared<const v1::Targets>(command.retarget().targets());
      return aired_overrides_.reset();
    case v1::ClientMessage::kSnap:
      if (command.snap().camera().empty()) return table_.SnapAll();
      for (Camera& camera : table_.Named(command.snap().camera())) camera.Snap();
      return;
    case v1::ClientMessage::kSteer:
      for (Camera& camera : table_.Named(command.steer().camera()))
        camera.Steer(DecodeSteering(command.steer()));
      return replays_.Steer(command.steer().camera(), DecodeSteering(command.steer()));
    case v1::ClientMessage::kTake:
      return Take(command.take(), command.lasting(), world);
    case v1::ClientMessage::kHold:
      return OutputNamed(command.hold().output()).second.Hold(command.lasting());
    case v1::ClientMessage::kRestrict:
      return Restrict(command.restrict(), command.lasting());
    case v1::ClientMessage::kSetDirector:
      return SetDirector(command.set_director());
    case v1::ClientMessage::kRelease: {
      auto& [name, output] = OutputNamed(command.release().output());
      output.Release();
      return replays_.Stop(name);
    }
    case v1::ClientMessage::kReplay: {
      const auto& [name, output] = OutputNamed(command.replay().output());
      // A replay on preview is a trial of one for program.
      const bool borrows = name == kPreview && !output.has_director();
      return replays_.Start(name, output, borrows ? OutputNamed(kProgram).second : output,
                            command.replay(), world);
    }
    case v1::ClientMessage::kCue: {
      v1::Replay cue = command.cue();
      cue.set_output(OutputNamed(cue.output() == kPreview ? kProgram : cue.output()).first);
      return replays_.Cue(std::move(cue), world);
    }
    case v1::ClientMessage::kPlayCue:
      OutputNamed(command.play_cue().output());
      return replays_.PlayCue(command.play_cue(), world);
    case v1::ClientMessage::kStopReplay:
      return replays_.Stop(OutputNamed(command.stop_replay().output()).first);
    default:
      ThrowUnhandled(command);
  }
}

std::pair<const std::string, Switcher>& CameraSystem::OutputNamed(std::string_view name) {
  const auto found = outputs_.find(name.empty() ? kProgram : name);
  if (found != outputs_.end()) return *found;
  throw Refusal(v1::CODE_NOT_FOUND, "there is no output {}; the outputs are {}", Quoted(name),
                fmt::join(table_.feeds()->outputs(), ", "));
}

void CameraSystem::Take(const v1::Take& take, bool lasting, const World* world) {
  auto& [name, output] = OutputNamed(take.output());
  Switcher& preview = OutputNamed(kPreview).second;
  const std::optional<Transition> transition = TransitionOf(take);
  if (replays_.cue() && take.camera().empty()) {
    v1::PlayCue play;
    play.set_output(name);
    return replays_.PlayCue(play, world);
  }
  const std::string camera = take.camera().empty() ? preview.camera().name() : take.camera();
  const std::optional<size_t> place = table_.feeds()->FindCamera(camera);
  if (!place) throw NoSuchCamera(*table_.config(), camera);
  if (take.camera().empty()) preview.Take(CameraHandle(output.camera()), std::nullopt);
  if (replays_.cue() && name == kPreview) {
    replays_.ChangeCuesCamera(camera, world);
  } else {
    replays_.Stop(name);
  }
  output.Take(table_.handles()[*place], transition, lasting);
}

void CameraSystem::Restrict(v1::Restrict restrict, bool lasting) {
  CompleteSettings(restrict, limits_, "restrict");
  // Targets with no item would match everyone.
  const auto filter = [](const v1::Targets& targets) {
    return If(FilterOf(targets) != TargetFilter{}, FilterOf(targets));
  };
  Switcher& output = OutputNamed(restrict.output()).second;
  if (!output.Restrict({filter(restrict.only()), filter(restrict.exclude())}, lasting))
    throw Refusal(v1::CODE_INVALID, "that output has no director to restrict");
}

void CameraSystem::SetDirector(const v1::SetDirector& command) {
  auto& [name, output] = OutputNamed(command.output());
  const bool enabled = command.has_enabled() ? command.enabled() : !output.director_enabled();
  if (output.has_director() && enabled != output.director_enabled()) {
    output.EnableDirector(enabled);
    overrides_.director_enabled[name] = enabled;
    aired_overrides_.reset();
  } else if (enabled && !output.has_director()) {
    // An output that has no director gets the default one, and that is a change of config.
    v1::SessionConfig config = ConfigInForce();
    const auto listed = std::ranges::find(*config.mutable_outputs(), name, &v1::OutputConfig::name);
    v1::OutputConfig& directed =
        listed != config.mutable_outputs()->end() ? *listed : *config.add_outputs();
    directed.set_name(name);
    directed.mutable_director();
    Install(CompleteConfig(std::move(config), limits_));
  }
  if (enabled) output.Release();
}

}  // namespace camdirector
