#include "session/camera_system.h"

#include <fmt/format.h>

#include "math/rotation.h"
#include "session/camera_spec.h"
#include "session/config.h"
#include "session/config_edits.h"
#include "session/decode.h"
#include "session/output_spec.h"
#include "session/values.h"

namespace camdirector {
namespace {

constexpr uint32_t kSecondsBeforeWarning = 5;

/// Makes a rig that is steered by hand start as it now stands.
void PointAs(const Pose& pose, Axes axes, v1::CameraConfig& camera) {
  const auto [yaw, pitch] = AttitudeOf(pose.rotation).aim;
  if (camera.has_fly()) {
    const Vec3 position = PositionFromCore(pose.position, axes);
    for (int axis = 0; axis < 3; ++axis) camera.mutable_fly()->set_position(axis, position[axis]);
    camera.mutable_fly()->set_yaw(yaw);
    camera.mutable_fly()->set_pitch(pitch);
  } else if (camera.has_orbit()) {
    camera.mutable_orbit()->set_yaw(yaw);
    camera.mutable_orbit()->set_pitch(pitch);
  } else if (camera.has_follow() && !camera.follow().use_heading()) {
    camera.mutable_follow()->set_yaw(yaw);
  }
}

/// Which of its family's cameras is at `place` among the feeds.
size_t SlotAt(const Feeds& feeds, int place) {
  return place -
         (std::ranges::find(feeds.families, feeds.families[place]) - feeds.families.begin());
}

}  // namespace

CameraSystem::CameraSystem(std::shared_ptr<const v1::SessionConfig> config, const Limits& limits)
    : limits_(limits), config_(std::make_shared<const v1::SessionConfig>()) {
  Install(std::move(config));
}

void CameraSystem::Family::Retune(const v1::CameraConfig& config, Axes axes) {
  CameraSpec spec = SpecOf(config, axes);
  targets = spec.targets;
  const size_t count = std::max(config.slots(), 1U);
  while (cameras.size() > count) cameras.pop_back();
  for (Camera& camera : cameras) {
    if (config.has_slots()) spec.targets = camera.targets();
    camera.Retune(spec);
  }
  while (cameras.size() < count) cameras.emplace_back(spec);
  if (!config.has_slots()) slots.reset();
  if (config.has_slots() && !slots) slots.emplace();
}

void CameraSystem::Family::Film(const Moment& moment, std::vector<Picture>& pictures) {
  if (slots) slots->Update(moment.world, targets, cameras.size());
  for (size_t i = 0; i < cameras.size(); ++i) {
    if (slots) {
      const TargetFilter holder{.ids = {slots->holder(i)}};
      if (cameras[i].targets() != holder) cameras[i].Retarget(holder);
    }
    pictures.push_back(cameras[i].Update(moment));
  }
}

void CameraSystem::Install(std::shared_ptr<const v1::SessionConfig> config) {
  std::vector<Family> families;
  for (const v1::CameraConfig& camera : config->cameras()) {
    const v1::CameraConfig* before = FindCamera(*config_, camera.name());
    families.push_back(before != nullptr ? std::move(families_[IndexOf(camera.name())]) : Family());
    if (before == nullptr || config->axes() != config_->axes() ||
        before->SerializeAsString() != camera.SerializeAsString()) {
      families.back().Retune(camera, AxesOf(config->axes()));
    }
  }
  families_ = std::move(families);
  config_ = std::move(config);
  feeds_ = std::make_shared<const Feeds>(FeedsOf(*config_));

  auto before = std::exchange(outputs_, {});
  for (const std::string& name : std::span(feeds_->names).subspan(feeds_->cameras())) {
    outputs_.insert(before.extract(name));
    outputs_[name].Configure(SpecOfOutput(*config_, *feeds_, name));
  }
}

void CameraSystem::Apply(const v1::ClientMessage& command, v1::Axes axes) {
  switch (command.body_case()) {
    case v1::ClientMessage::kSetConfig:
    case v1::ClientMessage::kPutCamera:
    case v1::ClientMessage::kRemoveCamera:
    case v1::ClientMessage::kRetarget:
      Install(std::make_shared<v1::SessionConfig>(EditedConfig(*config_, command, axes, limits_)));
      break;
    case v1::ClientMessage::kSnap:
      if (command.snap().camera().empty()) {
        SnapAll();
      } else {
        for (Camera& camera : CamerasNamed(command.snap().camera())) camera.Snap();
      }
      break;
    case v1::ClientMessage::kTake:
      Take(command.take(), command.lasting());
      break;
    case v1::ClientMessage::kHold:
      OutputNamed(command.hold().output()).Hold(command.lasting());
      break;
    case v1::ClientMessage::kRestrict:
      Restrict(command.restrict(), command.lasting());
      break;
    case v1::ClientMessage::kSetDirector:
      SetDirector(command.set_director());
      break;
    case v1::ClientMessage::kRelease:
      OutputNamed(command.release().output()).Release();
      break;
    case v1::ClientMessage::kSteer:
      for (Camera& camera : CamerasNamed(command.steer().camera()))
        camera.Steer(DecodeSteering(command.steer()));
      break;
    default:
      throw Refusal(v1::CODE_MALFORMED, "{} is not a camera command", KindOf(command));
  }
}

void CameraSystem::Take(const v1::Take& take, bool lasting) {
  Switcher& output = OutputNamed(take.output());
  Switcher& preview = OutputNamed(kPreview);
  const std::optional<Transition> transition = TransitionOf(take);
  const std::string camera = take.camera().empty() ? preview.camera() : take.camera();
  if (feeds_->FindCamera(camera) < 0) throw NoSuchCamera(*config_, camera);
  if (take.camera().empty()) preview.Take(output.camera(), std::nullopt);
  output.Take(camera, transition, lasting);
}

void CameraSystem::Restrict(v1::Restrict restrict, bool lasting) {
  CompleteSettings(restrict, limits_, "restrict");
  // Targets with no item would match everyone.
  const auto filter = [](const v1::Targets& targets) {
    return If(FilterOf(targets) != TargetFilter{}, FilterOf(targets));
  };
  if (OutputNamed(restrict.output())
          .Restrict({filter(restrict.only()), filter(restrict.exclude())}, lasting))
    return;
  throw Refusal(v1::CODE_INVALID, "that output has no director to restrict");
}

void CameraSystem::SetDirector(const v1::SetDirector& command) {
  const std::string name = NameOfOutput(command.output());
  v1::OutputConfig output = ConfigOfOutput(*config_, name);
  const bool enabled = command.has_enabled() ? command.enabled() : !output.director().enabled();
  if (enabled != output.director().enabled()) {
    output.mutable_director()->set_enabled(enabled);
    v1::SessionConfig config = *config_;
    const auto listed = std::ranges::find(*config.mutable_outputs(), name, &v1::OutputConfig::name);
    (listed != config.mutable_outputs()->end() ? *listed : *config.add_outputs()) = output;
    Install(std::make_shared<v1::SessionConfig>(CompleteConfig(config, limits_)));
  }
  if (enabled) OutputNamed(name).Release();
}

void CameraSystem::SnapAll() {
  for (Family& family : families_) {
    for (Camera& camera : family.cameras) camera.Snap();
  }
}

std::vector<v1::Seating> CameraSystem::Seatings() const {
  std::vector<v1::Seating> seatings;
  for (int i = 0; i < config_->cameras_size(); ++i) {
    const std::optional<Slots>& slots = families_[i].slots;
    if (!slots) continue;
    seatings.emplace_back().set_camera(config_->cameras(i).name());
    for (const Slots::Seat& seat : slots->seats()) {
      v1::Spawn& holder = *seatings.back().add_holders();
      holder.set_id(seat.id);
      holder.set_name(seat.name);
    }
  }
  return seatings;
}

void CameraSystem::Seat(const v1::Seating& seating) {
  if (FindCamera(*config_, seating.camera()) == nullptr) return;
  Family& family = families_[IndexOf(seating.camera())];
  const int count = std::min(seating.holders_size(), static_cast<int>(family.cameras.size()));
  for (int slot = 0; family.slots && slot < count; ++slot)
    family.slots->Reserve(slot, seating.holders(slot).id(), seating.holders(slot).name());
}

void CameraSystem::Film(const Moment& moment, bool attended, TickOutput& output) {
  output.config = config_;
  output.feeds = feeds_;
  output.pictures.reserve(feeds_->names.size());
  if (filmed_) filmed_("");

  for (Family& family : families_) {
    const std::string& name = feeds_->families[output.pictures.size()];
    family.Film(moment, output.pictures);
    if (filmed_) filmed_(name);
    if (moment.stepped && !family.cameras.front().ever_had_target() &&
        ++family.steps == kSecondsBeforeWarning * config_->tick_rate()) {
      warnings_.push_back(fmt::format("the targets of camera {} have matched no entity in {} s",
                                      Quoted(name), kSecondsBeforeWarning));
    }
  }
  const CameraBank bank{*feeds_, output.pictures};
  for (const std::string& name : std::span(feeds_->names).subspan(feeds_->cameras())) {
    Switcher& switcher = OutputNamed(name);
    if (output.jumped) switcher.Snap();
    output.pictures.push_back(switcher.Update(bank, moment, attended));
    if (filmed_) filmed_(name);
    if (auto plan = switcher.plan()) output.plans.emplace_back(name, std::move(plan));
  }
}

v1::CameraConfig CameraSystem::ConfigOfCamera(const std::string& name) const {
  const int place = feeds_->FindCamera(name);
  const int index = IndexOf(place >= 0 ? feeds_->families[place] : name);
  v1::CameraConfig config = config_->cameras(index);
  if (place < 0) return config;
  const Camera& camera = families_[index].cameras[SlotAt(*feeds_, place)];
  if (config.has_slots()) {
    config.clear_targets();
    config.mutable_targets()->mutable_ids()->Assign(camera.targets().ids.begin(),
                                                    camera.targets().ids.end());
  }
  if (camera.ever_had_target())
    PointAs(camera.picture().shot.pose, AxesOf(config_->axes()), config);
  return config;
}

std::span<Camera> CameraSystem::CamerasNamed(const std::string& name) {
  const int place = feeds_->FindCamera(name);
  if (place < 0) return families_[IndexOf(name)].cameras;
  Family& family = families_[IndexOf(feeds_->families[place])];
  return std::span(family.cameras).subspan(SlotAt(*feeds_, place), 1);
}

Switcher& CameraSystem::OutputNamed(std::string_view name) {
  return outputs_.at(NameOfOutput(name));
}

std::string CameraSystem::NameOfOutput(std::string_view name) const {
  const auto found = outputs_.find(name.empty() ? kProgram : name);
  if (found != outputs_.end()) return found->first;
  throw Refusal(v1::CODE_NOT_FOUND, "there is no output {}; the outputs are {}", Quoted(name),
                fmt::join(std::span(feeds_->names).subspan(feeds_->cameras()), ", "));
}

}  // namespace camdirector
