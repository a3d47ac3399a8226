// Saves and restores the cameras' side of a session.
#include "math/state_archive.h"
#include "session/saved_state.h"
#include "session/session.h"

namespace camdirector {

std::optional<v1::SavedShow> Session::SaveShow() const {
  const Epoch* epoch = timeline_.on_air();
  if (epoch == nullptr) return std::nullopt;
  v1::SavedShow saved;
  saved.set_version(StateVersion());
  saved.set_tick(next_tick_ % kTicksOfAnOwner);
  saved.set_epoch(epoch->number);
  saved.set_time_us(time_.count());
  saved.set_needs_from_us(std::min(time_, cameras_.replays().EarliestToCome().time).count());
  auto& self = const_cast<Session&>(*this);
  StateArchive cameras;
  self.SaveOrRestoreCameras(cameras);
  saved.set_cameras(cameras.TakeBytes());
  StateArchive outputs;
  self.cameras_.SaveOrRestoreOutputs(outputs);
  saved.set_outputs(outputs.TakeBytes());
  return saved;
}

void Session::Restore(const v1::SavedShow& saved) {
  CheckStateVersion(saved.version());
  try {
    StateArchive cameras(saved.cameras());
    SaveOrRestoreCameras(cameras);
    StateArchive outputs(saved.outputs());
    if (!saved.outputs().empty()) cameras_.SaveOrRestoreOutputs(outputs);
  } catch (const Refusal&) {
    throw BadState();
  }
  next_tick_ = numbering_.tick + saved.tick();
}

void Session::SaveOrRestoreCameras(StateArchive& state) {
  timeline_.SaveOrRestore(state, limits_);
  state(step_, time_, horizon_, known_, level_file_);
  state.Require(IsGameTime(time_) && IsGameTime(Micros(step_)) && time_ <= horizon_ &&
                horizon_ <= known_ && known_ - time_ < std::chrono::hours(24));
  cameras_.SaveOrRestoreCameras(state);
}

void CameraSystem::SaveOrRestoreCameras(StateArchive& state) {
  std::shared_ptr<const v1::SessionConfig> config = table_.config();
  Overrides overrides = overrides_;
  state(config, overrides);
  if (state.restoring()) {
    state.Require(config && std::ssize(overrides.targets) == config->cameras_size());
    table_ = {};
    outputs_.clear();
    Install(CompleteConfig(*config, limits_));
    for (int place = 0; place < config->cameras_size(); ++place) {
      if (!overrides.targets[place]) continue;
      v1::Retarget command;
      command.set_camera(config->cameras(place).name());
      *command.mutable_targets() = *overrides.targets[place];
      table_.Retarget(command, limits_);
    }
    overrides_ = std::move(overrides);
  }
  state(table_, shot_numbers_);
  state.Require(shot_numbers_.size() == table_.feeds()->names.size());
}

void CameraTable::SaveOrRestore(StateArchive& state) {
  for (Family* family : in_order_) {
    for (Camera& camera : family->cameras) state(camera);
    if (family->slots) state(*family->slots);
    state(family->steps_without_target);
  }
}

void CameraSystem::SaveOrRestoreOutputs(StateArchive& state) {
  for (const CameraHandle& camera : table_.handles()) camera.MakeKnownTo(state);
  for (const auto& [name, output] : outputs_) output.own_camera().MakeKnownTo(state);
  for (auto& [name, output] : outputs_) state(output);
  state(main_outputs_, replays_);
  if (!state.restoring()) return;
  desk_.reset();
  told_restrictions_.clear();
}

void Replays::SaveOrRestore(StateArchive& state) {
  state(cue_, cue_number_, outputs_, aired_, epoch_, on_air_, earliest_);
}

void Replays::OutputReplay::SaveOrRestore(StateArchive& state) {
  bool replays = replay.has_value();
  state(replays, camera, waiting, changed, witness, missed, fills_lull);
  if (!replays) return;
  state(copy);
  (replay ? *replay : replay.emplace()).SaveOrRestore(state, [this] { return copy.Spec(); });
}

}  // namespace camdirector
