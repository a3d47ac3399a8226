#include "rigs/camera.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace camdirector {

Camera::Camera(CameraSpec spec) : spec_(std::move(spec)), rig_(spec_.make_rig()) {
  picture_.shot.lens = spec_.lens;
  picture_.shot.lens.focus_distance = std::max(spec_.lens.focus_distance, spec_.lens.near_clip);
  SizeOrthographic(picture_.shot);
}

void Camera::Retune(CameraSpec spec) {
  Retarget(spec.targets);
  // No motion can be kept through a change of these.
  const auto kind = [this] {
    return std::tuple(spec_.stages.foresight > Micros(0), spec_.bearings.up_from_subject,
                      spec_.bearings.heading_from_travel);
  };
  const auto kind_before = kind();
  spec_ = std::move(spec);
  check_ = {};
  if (!rig_->Retune(*spec_.make_rig()) || kind() != kind_before) Snap();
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
  picture_.faults = 0;
  picture_.subject = 0;
  picture_.subject_info.reset();
  if (picture_.target_lost) {
    picture_.shot.anchor = {};
    picture_.shot.hidden = 0;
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
  if (spec_.bearings.any() && !targets.empty()) bearings_.Update(spec_.bearings, context);
  Stages::Result result = Shoot(context, moment.events);
  if (result.needs_cut && !context.fresh) {
    context.fresh = true;
    context.input = {};
    result = Shoot(context, moment.events);
  }
  picture_.shot = result.shot;
  picture_.out_of_frame = result.out_of_frame;
  if (rig_->films() == Rig::Films::kOne) {
    picture_.subject = context.subject().actor->id();
    picture_.subject_info = context.subject().actor->shared_info();
  }
  picture_.cut = context.fresh && on_air_;
  if (!result.escorts) Check(context);

  rig_is_new_ = false;
  ever_had_target_ = true;
}

Stages::Result Camera::Shoot(RigContext context, std::span<const GameEvent> events) {
  if (!spec_.bearings.any() || context.targets.empty())
    return stages_.Film(*rig_, spec_.stages, context, events);
  std::vector<Target> targets(context.targets.begin(), context.targets.end());
  targets.front().pose.rotation = bearings_.facing();
  context.targets = targets;
  context.faces_travel = bearings_.faces_travel();
  context.ignores_aim = spec_.bearings.heading_from_travel;
  if (!FilmsInSubjectsAxes()) {
    // A rig with a place of its own in the world stays there, and only rolls.
    StageSettings stages = spec_.stages;
    if (spec_.bearings.up_from_subject)
      stages.framed_offset =
          context.OnSubject({.rotation = bearings_.axes().rotation}, stages.framed_offset);
    Stages::Result result = stages_.Film(*rig_, stages, context, events);
    if (spec_.bearings.up_from_subject)
      bearings_.RollUpright(result.shot, stages.safe_area.value_or(1), context.fresh);
    return result;
  }

  const LocalAxes& axes = bearings_.axes();
  for (Target& target : targets)
    target.pose = {FeetIn(axes, target.pose.position, target.actor->info()),
                   axes.ToLocal(target.pose).rotation};
  const Obstacles obstacles = context.obstacles.In(axes);
  const RigContext local{.world = context.world,
                         .obstacles = obstacles,
                         .targets = targets,
                         .lens = context.lens,
                         .input = context.input,
                         .elapsed = context.elapsed,
                         .fresh = context.fresh,
                         .axes = axes,
                         .faces_travel = context.faces_travel,
                         .ignores_aim = context.ignores_aim};
  Stages::Result result = stages_.Film(*rig_, spec_.stages, local, events);
  result.shot = ShotInWorld(result.shot, axes);
  result.shot.own_axes = axes.rotation;
  result.shot.turn_range.reset();  // clients predict turns about the world's up
  return result;
}

void Camera::Check(const RigContext& context) {
  const bool one = rig_->aims() && rig_->films() == Rig::Films::kOne;
  check_.Update(
      picture_.shot,
      {.one = one ? &context.subject() : nullptr,
       .members = rig_->ensemble().members,
       .members_axes = FilmsInSubjectsAxes() ? &bearings_.axes() : nullptr,
       .may_leave_level = spec_.stages.may_leave_level,
       .stays_above = rig_->mount() == Rig::Mount::kArm && !spec_.bearings.up_from_subject},
      context);
  picture_.faults = check_.faults();
}

}  // namespace camdirector
