#include "session/encode.h"

#include <boost/endian/buffers.hpp>
#include <glm/common.hpp>

#include "session/settings.h"

namespace camdirector {
namespace {

constexpr size_t kTrianglesInAPart = 4096;

template <typename FrameMessage>
void EncodeTimeOfTick(const TickOutput& tick, const std::string& feed, Axes axes,
                      FrameMessage& frame) {
  frame.Clear();
  frame.set_feed(feed);
  frame.set_tick(tick.tick);
  frame.set_epoch(tick.epoch);
  frame.set_time_us(tick.time.count());
  if (tick.origin.since != Micros::min()) EncodeOrigin(tick.origin, axes, *frame.mutable_origin());
}

template <typename Arrays>
void AddPose(EntityId id, const Pose& pose, const std::optional<Quat>& aim, Axes axes,
             Arrays& arrays) {
  const Vec3 position = PositionFromCore(pose.position, axes);
  const Quat rotation = RotationFromCore(pose.rotation, axes);
  arrays.add_ids(id);
  for (const double part : {position.x, position.y, position.z}) arrays.add_positions(part);
  for (const double part : {rotation.x, rotation.y, rotation.z, rotation.w})
    arrays.add_rotations(static_cast<float>(part));
  if (!aim) return;
  arrays.add_aimed(id);
  const Quat view = RotationFromCore(*aim, axes);
  for (const double part : {view.x, view.y, view.z, view.w})
    arrays.add_aims(static_cast<float>(part));
}

void EncodeShot(const Shot& shot, const Vec3& origin, Axes axes, v1::Frame& frame) {
  EncodePosition(shot.pose.position + origin, axes, *frame.mutable_position());
  EncodePosition(shot.pivot + origin, axes, *frame.mutable_pivot());
  const Quat rotation = CameraRotationFromCore(shot.pose.rotation, axes);
  frame.mutable_rotation()->set_x(rotation.x);
  frame.mutable_rotation()->set_y(rotation.y);
  frame.mutable_rotation()->set_z(rotation.z);
  frame.mutable_rotation()->set_w(rotation.w);
  if (shot.lens.orthographic) {
    frame.set_ortho_size(shot.lens.ortho_size / MetresPerUnit(axes));
  } else {
    frame.set_fov(shot.lens.fov);
  }
  frame.set_aspect(shot.lens.aspect);
  frame.set_near_clip(shot.lens.near_clip / MetresPerUnit(axes));
  frame.set_far_clip(shot.lens.far_clip / MetresPerUnit(axes));
  frame.set_focus_distance(shot.lens.focus_distance / MetresPerUnit(axes));
  if (shot.anchor.entity != 0) {
    v1::Anchor& anchor = *frame.mutable_anchor();
    anchor.set_entity(shot.anchor.entity);
    EncodePosition(shot.anchor.position + origin, axes, *anchor.mutable_position());
    anchor.set_position_weight(shot.anchor.position_weight);
    anchor.set_aim_weight(shot.anchor.aim_weight);
  }
  if (shot.turn_range) {
    frame.mutable_turn_range()->set_min_pitch(static_cast<float>(shot.turn_range->min));
    frame.mutable_turn_range()->set_max_pitch(static_cast<float>(shot.turn_range->max));
  }
}

}  // namespace

void EncodePosition(const Vec3& position, Axes axes, v1::Vec3& message) {
  const Vec3 converted = PositionFromCore(position, axes);
  message.set_x(converted.x);
  message.set_y(converted.y);
  message.set_z(converted.z);
}

void AddTransform(EntityId id, const Pose& pose, Axes axes, v1::Snapshot& snapshot,
                  const std::optional<Quat>& aim) {
  AddPose(id, pose, aim, axes, snapshot);
}

void EncodeFrame(const TickOutput& tick, const std::string& feed, const Picture& picture, Axes axes,
                 v1::Frame& frame) {
  EncodeTimeOfTick(tick, feed, axes, frame);
  EncodeShot(picture.shot, tick.origin.offset, axes, frame);
  frame.set_state(tick.state);
  if (tick.epoch_label) frame.set_epoch_label(*tick.epoch_label);
  frame.set_shot(picture.shot_number);
  frame.set_cut(picture.cut);
  frame.set_target_lost(picture.target_lost);
  frame.set_subject(picture.subject);
  if (picture.subject_info) frame.set_subject_name(picture.subject_info->name);
  frame.set_input_number(picture.input_number);
  frame.set_out_of_frame(picture.out_of_frame);
  frame.set_worth_showing(picture.worth_showing);
  frame.set_hidden(picture.shot.hidden);
  frame.set_control(static_cast<v1::Control>(picture.control));
  if (const ReplayClock* replay = tick.ReplayOn(feed))
    EncodeReplay(*replay, *frame.mutable_replay());
  if (picture.camera >= 0) frame.set_camera(tick.feeds->names[picture.camera]);
  if (picture.blend_share < 1) frame.mutable_blending()->set_share(picture.blend_share);
  if (picture.blend_from >= 0)
    frame.mutable_blending()->set_from(tick.feeds->names[picture.blend_from]);
}

void EncodeOrigin(const Origin& origin, Axes axes, v1::Origin& message) {
  EncodePosition(origin.offset, axes, *message.mutable_offset());
  message.set_since_us(origin.since.count());
}

void EncodeReplay(const ReplayClock& clock, v1::Replaying& message) {
  message.set_time_us(clock.time.count());
  message.set_from_us(clock.from.count());
  message.set_to_us(clock.to.count());
  message.set_speed(clock.speed);
}

void EncodeEntities(const TickOutput& tick, const std::string& feed, const WorldView& world,
                    Axes axes, v1::EntityFrame& frame) {
  EncodeTimeOfTick(tick, feed, axes, frame);
  // Nothing may be interpolated into or out of a replay, or from one to the next.
  const uint32_t take =
      tick.ReplayOn(feed) != nullptr ? (tick.Find(feed)->shot_number | 0x80U) << 24U : 0;
  for (const Actor& actor : world.actors()) {
    const TrackPoint point = world.AsSent(actor);
    AddPose(actor.id(), {point.pose.position + tick.origin.offset, point.pose.rotation},
            world.AimOf(actor), axes, frame);
    frame.add_stretches(((actor.life() << kTeleportBits) + point.stretch) ^ take);
  }
}

void EncodeInfo(EntityId id, const EntityInfo& info, Axes axes, v1::Spawn& spawn) {
  spawn.set_id(id);
  spawn.set_name(info.name);
  spawn.mutable_tags()->Assign(info.tags.begin(), info.tags.end());
  spawn.set_radius(info.radius / MetresPerUnit(axes));
  spawn.set_weight(info.weight);
  if (info.height) spawn.set_height(*info.height / MetresPerUnit(axes));
  spawn.set_origin_share(info.origin_share);
  if (info.eye_height) spawn.set_eye_height(*info.eye_height / MetresPerUnit(axes));
  if (info.box)
    EncodePosition(*info.box * glm::sign(PositionToCore(Vec3(1), axes)), axes,
                   *spawn.mutable_box());
}

void EncodeRestriction(const std::string& output, const Restriction& restriction,
                       v1::Restrict& message) {
  const auto encode = [](const TargetFilter& filter, v1::Targets& targets) {
    targets.mutable_ids()->Assign(filter.ids.begin(), filter.ids.end());
    targets.mutable_names()->Assign(filter.names.begin(), filter.names.end());
    targets.mutable_tags()->Assign(filter.tags.begin(), filter.tags.end());
  };
  message.set_output(output);
  if (restriction.only) encode(*restriction.only, *message.mutable_only());
  if (restriction.exclude) encode(*restriction.exclude, *message.mutable_exclude());
}

void EncodeEvent(const GameEvent& event, Axes axes, v1::Event& message) {
  message.set_time_us(event.time.count());
  message.set_kind(event.kind);
  message.set_subject(event.subject);
  message.set_object(event.object);
  message.set_importance(event.importance);
  if (event.position) EncodePosition(*event.position, axes, *message.mutable_position());
}

void EncodeGameData(const GameDatum& datum, v1::GameData& message) {
  message.set_time_us(datum.time.count());
  message.set_data(datum.data);
  message.set_key(datum.key);
  message.set_restart(datum.restart);
}

void EncodeVolumes(std::span<const Volume> volumes, const Vec3& place,
                   google::protobuf::RepeatedField<double>& numbers) {
  for (const auto& [low, high] : volumes) {
    for (const Vec3& corner : {place + low, place + high}) {
      for (int axis = 0; axis < 3; ++axis) numbers.Add(corner[axis]);
    }
  }
}

size_t CountLevelParts(const PlacedLevel& placed) {
  if (!placed.level) return 0;
  return (placed.level->mesh().visible() + kTrianglesInAPart - 1) / kTrianglesInAPart;
}

void EncodeLevelPart(const PlacedLevel& placed, size_t part, Axes axes, v1::LevelPart& message) {
  message.Clear();
  if (!placed.level) return;
  message.set_part(part);
  message.set_parts(CountLevelParts(placed));
  EncodePosition(placed.place, axes, *message.mutable_place());
  const std::vector<float> corners =
      placed.level->mesh().Corners(part * kTrianglesInAPart, kTrianglesInAPart, axes);
  const std::vector<boost::endian::little_float32_buf_t> numbers(corners.begin(), corners.end());
  message.set_corners(numbers.data(), numbers.size() * sizeof(float));
}

v1::ServerMessage PlanMessage(const Plan& plan, const std::string& feed, uint64_t tick, Axes axes) {
  v1::ServerMessage message;
  v1::Plan& body = *message.mutable_plan();
  body.set_feed(feed);
  body.set_tick(tick);
  body.set_overruled(plan.overruled);
  for (const PlannedShot& shot : plan.shots) {
    v1::PlannedShot& item = *body.add_shots();
    item.set_time_us(shot.start.count());
    item.set_camera(shot.camera.name());
    item.set_subject(shot.subject);
    item.set_reason(shot.reason);
  }
  for (const GameEvent& event : plan.events) EncodeEvent(event, axes, *body.add_events());
  return message;
}

v1::ServerMessage DoneMessage(uint64_t sequence, uint64_t tick) {
  v1::ServerMessage message;
  message.mutable_done()->set_sequence(sequence);
  message.mutable_done()->set_tick(tick);
  return message;
}

v1::ServerMessage ErrorMessage(uint64_t sequence, const Refusal& refusal) {
  v1::ServerMessage message;
  message.mutable_error()->set_sequence(sequence);
  message.mutable_error()->set_code(refusal.code());
  message.mutable_error()->set_message(refusal.what());
  if (const auto* setting = dynamic_cast<const ConfigError*>(&refusal))
    message.mutable_error()->set_key(setting->key());
  return message;
}

v1::ServerMessage WarningMessage(const std::string& text) {
  v1::ServerMessage message;
  message.mutable_warning()->set_message(text);
  return message;
}

}  // namespace camdirector
