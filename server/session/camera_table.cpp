#include "session/camera_table.h"

#include "session/camera_spec.h"
#include "session/config_edits.h"
#include "session/settings.h"

namespace camdirector {
namespace {

constexpr uint32_t kSecondsBeforeWarning = 5;

}  // namespace

void CameraTable::Family::Compile(const v1::CameraConfig& changed, Axes axes) {
  config = changed;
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

void CameraTable::Configure(std::shared_ptr<const v1::SessionConfig> config,
                            std::string_view only) {
  const bool other_axes = config->axes() != config_->axes();
  config_ = std::move(config);
  auto before = std::exchange(families_, {});
  in_order_.clear();
  size_t place = 0;
  for (const v1::CameraConfig& camera : config_->cameras()) {
    families_.insert(before.extract(camera.name()));
    Family& family = families_[camera.name()];
    if ((only.empty() || only == camera.name()) &&
        (other_axes || family.config.SerializeAsString() != camera.SerializeAsString()))
      family.Compile(camera, AxesOf(config_->axes()));
    family.index = static_cast<int>(in_order_.size());
    family.first_place = std::exchange(place, place + family.cameras.size());
    in_order_.push_back(&family);
  }

  feeds_ = std::make_shared<const Feeds>(FeedsOf(*config_));
  for (CameraHandle& handle : std::exchange(handles_, std::vector<CameraHandle>(place))) {
    handle.set_place(feeds_->FindCamera(handle.name()));
    if (handle.place()) handles_[*handle.place()] = handle;
  }
  for (size_t i = 0; i < handles_.size(); ++i) {
    if (handles_[i].empty()) (handles_[i] = CameraHandle(feeds_->names[i])).set_place(i);
  }
}

int CameraTable::Retarget(const v1::Retarget& command, const Limits& limits) {
  if (!families_.contains(command.camera())) IndexOfCamera(*config_, command.camera());  // throws
  Family& family = families_.at(command.camera());
  v1::Targets checked = command.targets();
  CompleteSettings(checked, limits, "camera.targets");
  family.config.mutable_targets()->Swap(&checked);
  if (std::exchange(family.targets, FilterOf(command.targets())) == family.targets)
    return family.index;
  // A template's slots get their new entities as it is filmed.
  for (Camera& camera : family.cameras)
    camera.Retarget(family.slots ? camera.targets() : family.targets);
  return family.index;
}

const CameraTable::Family& CameraTable::FamilyOf(const std::string& name) const {
  const auto found = families_.find(feeds_->FamilyOf(name));
  if (found == families_.end()) throw NoSuchCamera(*config_, name);
  return found->second;
}

std::span<Camera> CameraTable::Named(const std::string& name) {
  Family& family = *in_order_[FamilyOf(name).index];
  const std::optional<size_t> place = feeds_->FindCamera(name);
  return place ? std::span(family.cameras).subspan(*place - family.first_place, 1) : family.cameras;
}

void CameraTable::SnapAll() {
  for (Family* family : in_order_) {
    for (Camera& camera : family->cameras) camera.Snap();
  }
}

std::vector<v1::Seating> CameraTable::Seatings() const {
  std::vector<v1::Seating> seatings;
  for (const Family* family : in_order_) {
    if (!family->slots) continue;
    seatings.emplace_back().set_camera(family->config.name());
    for (const Slots::Seat& seat : family->slots->seats()) {
      v1::Spawn& holder = *seatings.back().add_holders();
      holder.set_id(seat.id);
      holder.set_name(seat.name);
    }
  }
  return seatings;
}

void CameraTable::Seat(const v1::Seating& seating) {
  if (!families_.contains(seating.camera())) return;
  Family& family = families_.at(seating.camera());
  const int count = std::min(seating.holders_size(), static_cast<int>(family.cameras.size()));
  for (int slot = 0; family.slots && slot < count; ++slot)
    family.slots->Reserve(slot, seating.holders(slot).id(), seating.holders(slot).name());
}

void CameraTable::Film(const Moment& moment, const Filmed& filmed, std::vector<Picture>& pictures,
                       std::vector<std::string>& warnings) {
  for (Family* family : in_order_) {
    std::vector<Camera>& cameras = family->cameras;
    if (family->slots) family->slots->Update(moment.world, family->targets, cameras.size());
    for (size_t i = 0; i < cameras.size(); ++i) {
      if (family->slots) {
        const TargetFilter holder{.ids = {family->slots->holder(i)}};
        if (cameras[i].targets() != holder) cameras[i].Retarget(holder);
      }
      pictures.push_back(cameras[i].Update(moment));
    }
    if (filmed) filmed(family->config.name());
    if (moment.stepped && !cameras.front().ever_had_target() &&
        ++family->steps_without_target == kSecondsBeforeWarning * config_->tick_rate()) {
      warnings.push_back(fmt::format("the targets of camera {} have matched no entity in {} s",
                                     Quoted(family->config.name()), kSecondsBeforeWarning));
    }
  }
}

v1::CameraConfig CameraTable::ConfigOf(const std::string& name) const {
  const Family& family = FamilyOf(name);
  v1::CameraConfig config = family.config;
  if (const std::optional<size_t> place = feeds_->FindCamera(name); place && family.slots) {
    const std::vector<EntityId>& ids = family.cameras[*place - family.first_place].targets().ids;
    config.clear_targets();
    config.mutable_targets()->mutable_ids()->Assign(ids.begin(), ids.end());
  }
  return config;
}

std::optional<Pose> CameraTable::PoseOf(const std::string& name) const {
  const std::optional<size_t> place = feeds_->FindCamera(name);
  if (!place) return std::nullopt;
  const Family& family = FamilyOf(name);
  const Camera& camera = family.cameras[*place - family.first_place];
  return camera.ever_had_target() ? std::optional(camera.picture().shot.pose) : std::nullopt;
}

}  // namespace camdirector
