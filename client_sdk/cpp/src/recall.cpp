#include "recall.h"

#include <algorithm>
#include <cmath>

namespace camdirector::client {
namespace {

using Message = v1::ClientMessage;

constexpr size_t kMostEdits = 1024;
constexpr double kMostCoordinate = 1e12;

/// `numbers` are x, y and z, again and again.
void Shift(auto& numbers, const v1::Vec3& offset) {
  for (auto number = numbers.begin(); number != numbers.end();) {
    for (const double part : {offset.x(), offset.y(), offset.z()}) *number++ += part;
  }
}

void Shift(v1::SetLevel& level, const v1::Vec3& offset) {
  for (auto* points : {level.mutable_keep_in(), level.mutable_keep_out()}) Shift(*points, offset);
  Shift(*level.mutable_vertices(), offset);
}

bool AreRotations(const google::protobuf::RepeatedField<float>& numbers) {
  for (int i = 0; i < numbers.size(); i += 4) {
    const float* q = numbers.data() + i;
    const float size = std::hypot(std::hypot(q[0], q[1]), q[2], q[3]);
    if (size == 0 || !std::isfinite(size)) return false;
  }
  return true;
}

bool IsUsable(const v1::Snapshot& snapshot) {
  return AreRotations(snapshot.rotations()) && AreRotations(snapshot.aims()) &&
         std::ranges::all_of(snapshot.positions(),
                             [](double x) { return std::abs(x) <= kMostCoordinate; });
}

Message Unnumbered(Message message) {
  message.clear_sequence();
  message.clear_at_time_us();
  return message;
}

}  // namespace

void Recall::Note(const Message& message) {
  switch (message.body_case()) {
    case Message::kSnapshot:
      NoteSnapshot(message.snapshot());
      break;
    case Message::kSpawn:
      entities_[message.spawn().id()].spawn = message.spawn();
      break;
    case Message::kDespawn:
      entities_.erase(message.despawn().id());
      break;
    case Message::kShiftOrigin:
      for (auto& [id, entity] : entities_) Shift(entity.position, message.shift_origin().offset());
      for (Message& part : level_)
        Shift(*part.mutable_set_level(), message.shift_origin().offset());
      break;
    case Message::kSetLevel:
      if (message.set_level().part() == 0) level_.clear();
      level_.push_back(message);
      break;
    case Message::kPause:
    case Message::kResume:
    case Message::kStartEpoch:
      paused_ = message.has_pause();
      if (message.start_epoch().has_label()) epoch_label_ = message.start_epoch().label();
      break;
    case Message::kSetConfig:
    case Message::kPutCamera:
    case Message::kRemoveCamera:
    case Message::kRetarget:
      NoteEdit(Unnumbered(message));
      break;
    case Message::kSubscribe:
      feeds_[message.subscribe().feed()].subscribe = Unnumbered(message);
      break;
    case Message::kOpenCamera:
      feeds_[message.open_camera().name()].open = Unnumbered(message);
      feeds_[message.open_camera().name()].retarget.reset();
      break;
    case Message::kUnsubscribe:
      feeds_.erase(message.unsubscribe().feed());
      break;
    case Message::kCloseCamera:
      feeds_.erase(message.close_camera().name());
      break;
    default:
      break;
  }
}

void Recall::NoteSnapshot(const v1::Snapshot& snapshot) {
  // The server would refuse every restored pose along with such a one.
  if (!IsUsable(snapshot)) return;
  time_us_ = snapshot.time_us();
  for (int i = 0; i < snapshot.ids_size(); ++i) {
    const auto found = entities_.find(snapshot.ids(i));
    if (found == entities_.end()) continue;
    const auto position = snapshot.positions().begin() + std::ptrdiff_t{3} * i;
    found->second.position.assign(position, position + 3);
    found->second.rotation.clear();
    found->second.aim.clear();
    if (snapshot.rotations().empty()) continue;
    const auto rotation = snapshot.rotations().begin() + std::ptrdiff_t{4} * i;
    found->second.rotation.assign(rotation, rotation + 4);
  }
  for (int i = 0; i < snapshot.aimed_size(); ++i) {
    const auto found = entities_.find(snapshot.aimed(i));
    const auto aim = snapshot.aims().begin() + std::ptrdiff_t{4} * i;
    if (found != entities_.end()) found->second.aim.assign(aim, aim + 4);
  }
}

void Recall::NoteEdit(Message message) {
  if (message.has_set_config()) edits_.clear();
  if (message.has_retarget()) {
    const std::string& camera = message.retarget().camera();
    const auto feed = feeds_.find(camera);
    if (feed != feeds_.end() && feed->second.open) {
      feed->second.retarget = std::move(message);
      return;
    }
    std::erase_if(edits_, [&](const Message& edit) {
      return edit.has_retarget() && edit.retarget().camera() == camera;
    });
  }
  if (edits_.size() == kMostEdits) {
    edits_.erase(edits_.begin() + (edits_.front().has_set_config() ? 1 : 0));
  }
  edits_.push_back(std::move(message));
}

std::vector<Message> Recall::Restore(v1::Role role) const {
  // An operator's edits belong to the session, where others may have changed them since.
  std::vector<Message> messages = role == v1::ROLE_PUBLISHER ? edits_ : std::vector<Message>();
  if (epoch_label_)
    messages.emplace(messages.begin())->mutable_start_epoch()->set_label(*epoch_label_);
  messages.insert(messages.end(), level_.begin(), level_.end());
  for (const auto& [id, entity] : entities_) {
    v1::Spawn& spawn = *messages.emplace_back().mutable_spawn();
    spawn = entity.spawn;
    spawn.clear_time_us();
  }
  const std::vector<Message> poses = Poses();
  messages.insert(messages.end(), poses.begin(), poses.end());
  if (paused_ && !poses.empty()) messages.emplace_back().mutable_pause();
  for (const auto& [name, feed] : feeds_) {
    for (const auto& message : {feed.open, feed.subscribe, feed.retarget}) {
      if (message) messages.push_back(*message);
    }
  }
  return messages;
}

std::vector<Message> Recall::Poses() const {
  std::vector<Message> messages(2);
  for (const auto& [id, entity] : entities_) {
    if (entity.position.empty()) continue;
    v1::Snapshot& snapshot = *messages[entity.rotation.empty() ? 0 : 1].mutable_snapshot();
    snapshot.set_time_us(time_us_);
    snapshot.add_ids(id);
    snapshot.mutable_positions()->Add(entity.position.begin(), entity.position.end());
    snapshot.mutable_rotations()->Add(entity.rotation.begin(), entity.rotation.end());
    if (!entity.aim.empty()) snapshot.add_aimed(id);
    snapshot.mutable_aims()->Add(entity.aim.begin(), entity.aim.end());
  }
  std::erase_if(messages, [](const Message& message) { return !message.has_snapshot(); });
  if (messages.size() == 2) messages[0].mutable_snapshot()->set_complete_through_us(time_us_ - 1);
  return messages;
}

}  // namespace camdirector::client
