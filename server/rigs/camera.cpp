#include "rigs/camera.h"

#include <algorithm>
#include <utility>

namespace camdirector {

Camera::Camera(CameraSpec spec) : spec_(std::move(spec)), rig_(spec_.make_rig()) {
  picture_.shot.lens = spec_.lens;
  picture_.shot.lens.focus_distance = std::max(spec_.lens.focus_distance, spec_.lens.near_clip);
  SizeOrthographic(picture_.shot);
}

void Camera::Retune(CameraSpec spec) {
  Retarget(spec.targets);
  const bool foresaw = spec_.stages.foresight > Micros(0);
  spec_ = std::move(spec);
  if (!rig_->Retune(*spec_.make_rig()) || foresaw != (spec_.stages.foresight > Micros(0))) Snap();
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
  stages_ = {};
  picker_ = {};
  rig_is_new_ = true;
  touched_ = true;
}

const Picture& Camera::Update(const Moment& moment) {
  picture_.cut = false;
  if (!moment.stepped && !touched_) return picture_;
  touched_ = !moment.stepped;

  const Steering input = latch_.Take(moment.length);
  picture_.input_number = input.number;
  const Rig::Films films = rig_->films();
  const auto targets =
      picker_.Pick(moment.world, spec_.targets, films, std::exchange(retargeted_, false));
  picture_.target_lost = films != Rig::Films::kNobody && targets.empty();
  picture_.out_of_frame = false;
  picture_.subject = 0;
  picture_.subject_info.reset();
  if (picture_.target_lost) {
    picture_.shot.anchor = {};
    picture_.shot.turn_range.reset();
  } else {
    Film(moment, targets, rig_is_new_ ? Steering{} : input);
  }
  on_air_ = true;
  return picture_;
}

void Camera::Film(const Moment& moment, std::span<const Target> targets, const Steering& input) {
  // A group may have thousands of targets, and the world as many boxes, but few targets are boxes.
  std::vector<EntityId> filmed_boxes;
  for (size_t i = 0; i < targets.size() && !moment.world.boxes().empty(); ++i) {
    if (targets[i].actor->info().box) filmed_boxes.push_back(targets[i].actor->id());
  }
  std::ranges::sort(filmed_boxes);
  const Obstacles obstacles(
      moment.world, [&](EntityId id) { return std::ranges::binary_search(filmed_boxes, id); });
  std::optional<WorldView> seeing;
  if (moment.ahead != nullptr && spec_.stages.foresight > Micros(0))
    seeing = moment.ahead->Limited(spec_.stages.foresight);
  RigContext context{.world = seeing ? *seeing : moment.world,
                     .obstacles = obstacles,
                     .targets = targets,
                     .lens = spec_.lens,
                     .input = input,
                     .elapsed = moment.length,
                     .fresh = rig_is_new_ || (!targets.empty() && !picker_.continuous())};
  Stages::Result result = stages_.Film(*rig_, spec_.stages, context, moment.events);
  if (result.needs_cut && !context.fresh) {
    context.fresh = true;
    context.input = {};
    result = stages_.Film(*rig_, spec_.stages, context, moment.events);
  }
  picture_.shot = result.shot;
  picture_.out_of_frame = result.out_of_frame;
  if (rig_->films() == Rig::Films::kOne) {
    picture_.subject = context.subject().actor->id();
    picture_.subject_info = context.subject().actor->shared_info();
  }
  picture_.cut = context.fresh && on_air_;

  rig_is_new_ = false;
  ever_had_target_ = true;
}

}  // namespace camdirector
