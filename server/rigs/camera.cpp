#include "rigs/camera.h"

#include <algorithm>
#include <utility>

namespace camdirector {
namespace {

/// m. An orthographic lens shows what its field of view would at the pivot, or at this depth if
/// the camera is its own pivot.
constexpr double kDefaultDepth = 10;

double OrthoSizeAtPivot(const Shot& shot) {
  const double depth = glm::distance(shot.pose.position, shot.pivot);
  return shot.lens.Slope() * (depth > 1e-3 ? depth : kDefaultDepth);
}

}  // namespace

Camera::Camera(CameraSpec spec) : spec_(std::move(spec)), rig_(spec_.make_rig()) {
  picture_.shot.lens = spec_.lens;
  picture_.shot.lens.ortho_size = OrthoSizeAtPivot(picture_.shot);
}

void Camera::Retune(CameraSpec spec) {
  Retarget(spec.targets);
  spec_ = std::move(spec);
  if (!rig_->Retune(*spec_.make_rig())) Snap();
}

void Camera::Retarget(TargetFilter targets) {
  retargeted_ = retargeted_ || targets != spec_.targets;
  spec_.targets = std::move(targets);
  touched_ = true;
}

void Camera::Steer(const Steering& input) {
  latch_.Put(input);
  touched_ = true;
}

void Camera::Snap() {
  rig_ = spec_.make_rig();
  picker_ = {};
  rig_is_new_ = true;
  touched_ = true;
}

const Picture& Camera::Update(const WorldView& world, Seconds tick_length, bool stepped) {
  picture_.cut = false;
  if (!stepped && !touched_) return picture_;
  touched_ = !stepped;

  const Steering input = latch_.Take(tick_length);
  picture_.input_number = input.number;
  const Rig::Films films = rig_->films();
  const auto targets = picker_.Pick(world, spec_.targets, films, std::exchange(retargeted_, false));
  const bool needs_target = films != Rig::Films::kNobody;
  picture_.target_lost = needs_target && targets.empty();
  picture_.subject = 0;
  picture_.subject_info.reset();
  if (picture_.target_lost) {
    picture_.shot.anchor = {};
    picture_.shot.turn_range.reset();
  } else {
    Film({.world = world,
          .targets = targets,
          .lens = spec_.lens,
          .input = rig_is_new_ ? Steering{} : input,
          .elapsed = tick_length,
          .fresh = rig_is_new_ || (needs_target && !picker_.continuous())});
  }
  on_air_ = true;
  return picture_;
}

void Camera::Film(const RigContext& context) {
  Shot& shot = picture_.shot;
  shot = rig_->Update(context);
  if (shot.lens.orthographic && shot.lens.ortho_size == 0) {
    shot.lens.ortho_size = OrthoSizeAtPivot(shot);
  }
  if (rig_->films() == Rig::Films::kOne) {
    picture_.subject = context.subject().actor->id();
    picture_.subject_info = context.subject().actor->shared_info();
  }
  picture_.cut = context.fresh && on_air_;
  if (picture_.cut) ++picture_.shot_number;
  rig_is_new_ = false;
  ever_had_target_ = true;
}

}  // namespace camdirector
