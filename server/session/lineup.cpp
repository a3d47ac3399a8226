#include "session/lineup.h"

#include "session/camera_spec.h"
#include "session/config.h"
#include "session/decode.h"

namespace camdirector {
namespace {

constexpr uint32_t kSecondsBeforeWarning = 5;

}  // namespace

Lineup::Lineup(std::shared_ptr<const v1::SessionConfig> config, const Limits& limits)
    : limits_(limits), config_(std::make_shared<const v1::SessionConfig>()) {
  Install(std::move(config));
}

void Lineup::Install(std::shared_ptr<const v1::SessionConfig> config) {
  std::vector<Slot> slots;
  for (const v1::CameraConfig& camera : config->cameras()) {
    CameraSpec spec = SpecOf(camera, AxesOf(config->axes()));
    const v1::CameraConfig* before = FindCamera(*config_, camera.name());
    if (before == nullptr) {
      slots.push_back({Camera(std::move(spec))});
      continue;
    }
    slots.push_back(std::move(slots_[IndexOf(camera.name())]));
    if (config->axes() != config_->axes() ||
        before->SerializeAsString() != camera.SerializeAsString()) {
      slots.back().camera.Retune(std::move(spec));
    }
  }
  slots_ = std::move(slots);
  config_ = std::move(config);
  if (FindCamera(*config_, program_.camera()) == nullptr) program_.Take(config_->cameras(0).name());
}

void Lineup::Apply(const v1::ClientMessage& command, v1::Axes axes) {
  switch (command.body_case()) {
    case v1::ClientMessage::kSetConfig:
      SetConfig(command.set_config().config());
      break;
    case v1::ClientMessage::kPutCamera: {
      v1::CameraConfig camera = command.put_camera().camera();
      ConvertPositions(camera, AxesOf(axes), AxesOf(config_->axes()));
      PutCamera(std::move(camera));
      break;
    }
    case v1::ClientMessage::kRemoveCamera:
      RemoveCamera(command.remove_camera().camera());
      break;
    case v1::ClientMessage::kRetarget: {
      v1::CameraConfig camera = config_->cameras(IndexOf(command.retarget().camera()));
      *camera.mutable_targets() = command.retarget().targets();
      PutCamera(std::move(camera));
      break;
    }
    case v1::ClientMessage::kSnap:
      if (command.snap().camera().empty()) {
        SnapAll();
      } else {
        slots_[IndexOf(command.snap().camera())].camera.Snap();
      }
      break;
    case v1::ClientMessage::kTake:
      program_.Take(config_->cameras(IndexOf(command.take().camera())).name());
      break;
    case v1::ClientMessage::kSteer:
      slots_[IndexOf(command.steer().camera())].camera.Steer(DecodeSteering(command.steer()));
      break;
    default:
      throw Refusal(v1::CODE_MALFORMED, "{} is not a camera command", KindOf(command));
  }
}

void Lineup::SetConfig(const v1::SessionConfig& config) {
  auto complete = std::make_shared<const v1::SessionConfig>(CompleteConfig(config, limits_));
  if (complete->tick_rate() != config_->tick_rate()) {
    throw Refusal(v1::CODE_INVALID, "tick_rate cannot change from {} to {} while a session runs",
                  config_->tick_rate(), complete->tick_rate());
  }
  Install(std::move(complete));
}

void Lineup::PutCamera(v1::CameraConfig camera) {
  camera = CompleteCamera(std::move(camera), limits_);
  auto config = std::make_shared<v1::SessionConfig>(*config_);
  if (FindCamera(*config, camera.name()) != nullptr) {
    config->mutable_cameras(IndexOf(camera.name()))->Swap(&camera);
  } else {
    CheckLimit(limits_, &Limits::cameras, slots_.size() + 1, "cameras");
    config->add_cameras()->Swap(&camera);
  }
  Install(std::move(config));
}

void Lineup::RemoveCamera(const std::string& name) {
  const int index = IndexOf(name);
  if (slots_.size() == 1) {
    throw Refusal(v1::CODE_INVALID, "{} is the only camera; add another first", Quoted(name));
  }
  auto config = std::make_shared<v1::SessionConfig>(*config_);
  config->mutable_cameras()->DeleteSubrange(index, 1);
  Install(std::move(config));
}

void Lineup::SnapAll() {
  for (Slot& slot : slots_) slot.camera.Snap();
}

void Lineup::Film(const WorldView& world, bool stepped, TickOutput& output) {
  output.config = config_;
  output.cameras.reserve(slots_.size());
  for (Slot& slot : slots_) {
    const auto index = static_cast<int>(output.cameras.size());
    output.cameras.push_back(slot.camera.Update(world, output.tick_length(), stepped));
    if (stepped && !slot.camera.ever_had_target() &&
        ++slot.steps == kSecondsBeforeWarning * config_->tick_rate()) {
      warnings_.push_back(fmt::format("the targets of camera {} have matched no entity in {} s",
                                      Quoted(config_->cameras(index).name()),
                                      kSecondsBeforeWarning));
    }
  }
  output.program_camera = IndexOf(program_.camera());
  output.program = program_.Update(output.cameras[output.program_camera]);
}

std::vector<std::string> Lineup::TakeWarnings() { return std::exchange(warnings_, {}); }

int Lineup::IndexOf(const std::string& name) const {
  for (int i = 0; i < config_->cameras_size(); ++i) {
    if (config_->cameras(i).name() == name) return i;
  }
  throw NoSuchCamera(*config_, name);
}

}  // namespace camdirector
