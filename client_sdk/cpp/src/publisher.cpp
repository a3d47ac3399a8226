#include "camdirector/publisher.h"

#include "convert.h"
#include "level_parts.h"
#include "link.h"

namespace camdirector::client {
namespace {

constexpr GameTime kBeforeAnySnapshot{-3'000'000'000'000'000};

void Add(v1::Snapshot& snapshot, const Transform& transform) {
  snapshot.add_ids(transform.id);
  const Vec3& p = transform.position;
  for (const double part : {p.x, p.y, p.z}) snapshot.add_positions(part);
  if (const auto& q = transform.rotation) {
    for (const double part : {q->x, q->y, q->z, q->w}) {
      snapshot.add_rotations(static_cast<float>(part));
    }
  }
  if (transform.teleported) snapshot.add_teleported(transform.id);
  if (transform.teleported && transform.guessed_teleport)
    snapshot.add_guessed_teleports(transform.id);
  if (transform.guessed_rotation) snapshot.add_guessed_rotations(transform.id);
  if (const auto& q = transform.aim) {
    snapshot.add_aimed(transform.id);
    for (const double part : {q->x, q->y, q->z, q->w}) snapshot.add_aims(static_cast<float>(part));
  }
}

v1::ClientMessage SetConfigMessage(const std::string& toml) {
  v1::ClientMessage message;
  message.mutable_set_config()->set_toml(ValidText(toml));
  return message;
}

v1::ClientMessage At(std::optional<GameTime> time, v1::ClientMessage message) {
  if (time) message.set_at_time_us(time->count());
  return message;
}

}  // namespace

Publisher::Publisher(const Options& options, const PublisherOptions& publishing)
    : Connection(options) {
  v1::Hello hello;
  hello.set_role(publishing.peer ? v1::ROLE_PEER : v1::ROLE_PUBLISHER);
  hello.set_name(ValidText(publishing.name));
  hello.set_own_clock(publishing.own_clock);
  hello.set_flags_teleports(publishing.flags_teleports);
  hello.set_unpaced(publishing.unpaced);
  if (publishing.speed != 1) hello.set_speed(publishing.speed);
  if (!publishing.config.empty()) hello.mutable_config()->set_toml(ValidText(publishing.config));
  link().Start(std::move(hello));
}

void Publisher::Spawn(EntityId id, const EntityInfo& info, std::optional<GameTime> time) {
  v1::ClientMessage message;
  v1::Spawn& spawn = *message.mutable_spawn();
  spawn.set_id(id);
  spawn.set_name(ValidText(info.name));
  for (const std::string& tag : info.tags) spawn.add_tags(ValidText(tag));
  spawn.set_radius(info.radius);
  spawn.set_weight(info.weight);
  if (info.box) Fill(*spawn.mutable_box(), *info.box);
  if (info.height) spawn.set_height(*info.height);
  spawn.set_origin_share(info.origin_share);
  if (info.eye_height) spawn.set_eye_height(*info.eye_height);
  if (time) spawn.set_time_us(time->count());
  link().Send(std::move(message));
}

void Publisher::Despawn(EntityId id, std::optional<GameTime> last_present) {
  v1::ClientMessage message;
  message.mutable_despawn()->set_id(id);
  if (last_present) message.mutable_despawn()->set_time_us(last_present->count());
  link().Send(std::move(message));
}

void Publisher::Snapshot(GameTime time, std::span<const Transform> transforms,
                         std::optional<GameTime> complete_through) {
  // On the wire, all of a snapshot's entities have rotations or none has.
  v1::ClientMessage rotated;
  v1::ClientMessage plain;
  for (const Transform& transform : transforms) {
    Add(*(transform.rotation ? rotated : plain).mutable_snapshot(), transform);
  }
  const auto send = [&](v1::ClientMessage& message, GameTime complete) {
    message.mutable_snapshot()->set_time_us(time.count());
    if (complete != time) message.mutable_snapshot()->set_complete_through_us(complete.count());
    link().Send(std::move(message));
  };
  const GameTime complete = complete_through.value_or(time);
  const bool mixed = rotated.has_snapshot() && plain.has_snapshot();
  if (mixed) send(plain, std::min(complete, last_complete_.value_or(time - GameTime(1))));
  send(mixed || rotated.has_snapshot() ? rotated : plain, complete);
  last_time_ = time;
  last_complete_ = complete;
}

void Publisher::Send(const Event& event) {
  v1::ClientMessage message;
  v1::Event& body = *message.mutable_event();
  body.set_time_us(event.time.count());
  body.set_kind(ValidText(event.kind));
  body.set_subject(event.subject);
  body.set_object(event.object);
  body.set_importance(event.importance);
  if (event.position) Fill(*body.mutable_position(), *event.position);
  link().Send(std::move(message));
}

void Publisher::SendGameData(GameTime time, std::span<const std::byte> data, bool key) {
  v1::ClientMessage message;
  message.mutable_game_data()->set_time_us(time.count());
  if (!data.empty()) message.mutable_game_data()->set_data(data.data(), data.size());
  message.mutable_game_data()->set_key(key);
  link().Send(std::move(message));
}

void Publisher::BreakGameData() { link().BreakGameData(); }

RequestId Publisher::ShiftOrigin(GameTime time, const Vec3& offset) {
  v1::ClientMessage message;
  message.mutable_shift_origin()->set_time_us(time.count());
  Fill(*message.mutable_shift_origin()->mutable_offset(), offset);
  return link().Send(std::move(message));
}

RequestId Publisher::Pause() {
  v1::ClientMessage message;
  message.mutable_pause();
  return link().Send(std::move(message));
}

RequestId Publisher::Resume(std::optional<GameTime> time) {
  v1::ClientMessage message;
  v1::Resume& resume = *message.mutable_resume();
  if (time) resume.set_time_us(time->count());
  return link().Send(std::move(message));
}

RequestId Publisher::StartEpoch() { return SendStartEpoch(std::nullopt); }

RequestId Publisher::StartEpochWithLabel(const std::string& label) { return SendStartEpoch(label); }

RequestId Publisher::SendStartEpoch(const std::optional<std::string>& label) {
  v1::ClientMessage message;
  v1::StartEpoch& start = *message.mutable_start_epoch();
  if (label) start.set_label(ValidText(*label));
  // Commands until the next snapshot air with the new epoch's first step.
  if (last_time_) last_time_ = kBeforeAnySnapshot;
  last_complete_.reset();
  return link().Send(std::move(message));
}

RequestId Publisher::End() {
  v1::ClientMessage message;
  message.mutable_end();
  return link().Send(std::move(message));
}

RequestId Publisher::SetConfig(const std::string& toml) {
  return link().Send(SetConfigMessage(toml));
}

RequestId Publisher::SetConfigAt(GameTime time, const std::string& toml) {
  return link().Send(At(time, SetConfigMessage(toml)));
}

RequestId Publisher::SetLevel(std::span<const Vec3> vertices, std::span<const uint32_t> triangles) {
  return SetLevelWithDetails(vertices, triangles, {});
}

RequestId Publisher::SetLevelWithDetails(std::span<const Vec3> vertices,
                                         std::span<const uint32_t> triangles,
                                         const LevelDetails& details) {
  if (const auto fault = FaultInLevel(vertices.size(), triangles, details))
    return link().Refuse(*fault);
  RequestId request = 0;
  for (v1::ClientMessage& part : SplitLevel(vertices, triangles, details)) {
    if (!part.set_level().more()) part.mutable_set_level()->set_file(details.file);
    request = link().Send(std::move(part));
  }
  return request;
}

RequestId Publisher::PutCamera(const std::string& toml) {
  return link().Send(At(last_time_, PutCameraMessage(toml)));
}

RequestId Publisher::RemoveCamera(const std::string& camera) {
  return link().Send(At(last_time_, RemoveCameraMessage(camera)));
}

RequestId Publisher::Retarget(const std::string& camera, const Targets& targets) {
  return link().Send(At(last_time_, RetargetMessage(camera, targets)));
}

RequestId Publisher::Snap(const std::string& camera) {
  return link().Send(At(last_time_, SnapMessage(camera)));
}

std::vector<Reply> Publisher::Poll() {
  std::vector<Reply> replies;
  for (const Received& received : link().TakeReceived()) {
    if (auto reply = ReplyIn(received.message)) replies.push_back(*std::move(reply));
    if (received.message.has_clock_offset()) {
      clock_offset_ = GameTime(received.message.clock_offset().offset_us());
    }
  }
  return replies;
}

}  // namespace camdirector::client
