#include "convert.h"

#include <boost/locale/encoding_utf.hpp>

namespace camdirector::client {

void Fill(v1::Vec3& message, const Vec3& value) {
  message.set_x(value.x);
  message.set_y(value.y);
  message.set_z(value.z);
}

void Fill(v1::Targets& message, const Targets& targets) {
  for (const std::string& tag : targets.tags) message.add_tags(ValidText(tag));
  for (const std::string& name : targets.names) message.add_names(ValidText(name));
  message.mutable_ids()->Assign(targets.ids.begin(), targets.ids.end());
}

Vec3 FromMessage(const v1::Vec3& message) { return {message.x(), message.y(), message.z()}; }

Event FromMessage(const v1::Event& message) {
  Event event{GameTime(message.time_us()), message.kind(), message.subject(), message.object(),
              message.importance()};
  if (message.has_position()) event.position = FromMessage(message.position());
  return event;
}

Plan FromMessage(const v1::Plan& message) {
  Plan plan{.feed = message.feed(), .overruled = message.overruled()};
  for (const v1::PlannedShot& shot : message.shots())
    plan.shots.push_back({GameTime(shot.time_us()), shot.camera(), shot.subject(), shot.reason()});
  for (const v1::Event& event : message.events()) plan.events.push_back(FromMessage(event));
  return plan;
}

EntityInfo FromMessage(const v1::Spawn& message) {
  return {message.name(),
          {message.tags().begin(), message.tags().end()},
          message.radius(),
          message.weight(),
          message.has_box() ? std::optional(FromMessage(message.box())) : std::nullopt,
          message.has_height() ? std::optional(message.height()) : std::nullopt,
          message.origin_share(),
          message.has_eye_height() ? std::optional(message.eye_height()) : std::nullopt};
}

Frame FromMessage(const v1::Frame& message, Axes axes) {
  const v1::Quat& rotation = message.rotation();
  Frame frame{.feed = message.feed(),
              .tick = message.tick(),
              .exact_tick = static_cast<double>(message.tick()),
              .epoch = message.epoch(),
              .time = GameTime(message.time_us()),
              .pose = {.position = FromMessage(message.position()),
                       .rotation = {rotation.x(), rotation.y(), rotation.z(), rotation.w()},
                       .lens = {message.has_ortho_size(), message.fov(), message.ortho_size(),
                                message.aspect(), message.near_clip(), message.far_clip(),
                                message.focus_distance()},
                       .axes = axes},
              .shot = message.shot(),
              .cut = message.cut(),
              .target_lost = message.target_lost(),
              .out_of_frame = message.out_of_frame(),
              .subject = message.subject(),
              .subject_name = message.subject_name(),
              .camera = message.camera(),
              .pivot = FromMessage(message.pivot()),
              .control = static_cast<Control>(message.control()),
              .origin = FromMessage(message.origin().offset()),
              .epoch_label = message.epoch_label(),
              .worth_showing = message.worth_showing(),
              .hidden = message.hidden()};
  if (message.has_replay()) {
    const v1::Replaying& replay = message.replay();
    frame.replay = {GameTime(replay.time_us()), GameTime(replay.from_us()),
                    GameTime(replay.to_us()), replay.speed()};
  }
  if (message.state() == v1::FRAME_STATE_PAUSED) frame.state = FrameState::kPaused;
  if (message.state() == v1::FRAME_STATE_STALE) frame.state = FrameState::kStale;
  if (message.has_blending())
    frame.blending = {message.blending().from(), message.blending().share()};
  if (message.has_anchor()) {
    const v1::Anchor& anchor = message.anchor();
    frame.anchor = {anchor.entity(), FromMessage(anchor.position()), anchor.position_weight(),
                    anchor.aim_weight()};
  }
  return frame;
}

std::optional<Reply> ReplyIn(const v1::ServerMessage& message) {
  if (message.has_done()) {
    return Reply{Reply::Kind::kDone, message.done().sequence(), message.done().tick()};
  }
  if (message.has_error()) {
    // Busy, about no request, means slowed down with nothing lost.
    const v1::Error& error = message.error();
    return Reply{error.code() == v1::CODE_BUSY && error.sequence() == 0 ? Reply::Kind::kWarning
                                                                        : Reply::Kind::kError,
                 error.sequence(),
                 0,
                 error.message(),
                 static_cast<Code>(error.code()),
                 error.key()};
  }
  if (message.has_warning()) return Reply{Reply::Kind::kWarning, 0, 0, message.warning().message()};
  return std::nullopt;
}

v1::ClientMessage PutCameraMessage(const std::string& toml) {
  v1::ClientMessage message;
  message.mutable_put_camera()->set_toml(ValidText(toml));
  return message;
}

v1::ClientMessage RemoveCameraMessage(const std::string& camera) {
  v1::ClientMessage message;
  message.mutable_remove_camera()->set_camera(ValidText(camera));
  return message;
}

v1::ClientMessage RetargetMessage(const std::string& camera, const Targets& targets) {
  v1::ClientMessage message;
  message.mutable_retarget()->set_camera(ValidText(camera));
  Fill(*message.mutable_retarget()->mutable_targets(), targets);
  return message;
}

v1::ClientMessage SnapMessage(const std::string& camera) {
  v1::ClientMessage message;
  message.mutable_snap()->set_camera(ValidText(camera));
  return message;
}

std::string ValidText(const std::string& text) {
  return boost::locale::conv::utf_to_utf<char>(text, boost::locale::conv::skip);
}

}  // namespace camdirector::client
