#include "session/decode.h"

#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <set>
#include <utility>

#include "session/refusal.h"

namespace camdirector {
namespace {

double InRange(double value, double least, double most, std::string_view what) {
  if (value >= least && value <= most) return value;
  throw Refusal(v1::CODE_INVALID, "{} is {}; it must be from {} to {}", what, value, least, most);
}

bool IsPosition(const Vec3& p) {
  return std::abs(p.x) <= kMaxCoordinate && std::abs(p.y) <= kMaxCoordinate &&
         std::abs(p.z) <= kMaxCoordinate;
}

Refusal BadPosition(const Vec3& p, std::string_view what) {
  return Refusal(v1::CODE_INVALID,
                 "{} is ({}, {}, {}); each coordinate must be finite and within {:g}", what, p.x,
                 p.y, p.z, kMaxCoordinate);
}

/// The quaternion at `index` in a list of them, which is entity `id`'s.
Quat DecodeRotation(const google::protobuf::RepeatedField<float>& numbers, int index,
                    std::string_view what, EntityId id, Axes axes) {
  const auto part = [&](int i) -> double { return numbers[4 * index + i]; };
  const Quat rotation(part(3), part(0), part(1), part(2));
  const double length = glm::length(rotation);
  if (!std::isfinite(length) || length < 1e-6) {
    throw Refusal(v1::CODE_INVALID,
                  "the {} of entity {} is ({}, {}, {}, {}); a quaternion must be finite and "
                  "not zero",
                  what, id, part(0), part(1), part(2), part(3));
  }
  return RotationToCore(rotation / length, axes);
}

/// Sets one flag of each transform that a list of the snapshot names.
void SetFlags(const google::protobuf::RepeatedField<uint64_t>& ids, std::string_view list,
              bool Transform::* flag, std::vector<Transform>& transforms) {
  if (ids.empty()) return;
  if (std::cmp_greater(ids.size(), transforms.size())) {
    throw Refusal(v1::CODE_INVALID, "a snapshot with {} ids has {} in {}", transforms.size(),
                  ids.size(), list);
  }
  std::set<EntityId> unmarked(ids.begin(), ids.end());
  for (Transform& transform : transforms) transform.*flag = unmarked.erase(transform.id) > 0;
  if (unmarked.empty()) return;
  throw Refusal(v1::CODE_INVALID, "entity {} is in {} but not in ids", *unmarked.begin(), list);
}

void SetAims(const v1::Snapshot& snapshot, Axes axes, std::vector<Transform>& transforms) {
  if (snapshot.aims_size() != int64_t{4} * snapshot.aimed_size()) {
    throw Refusal(v1::CODE_INVALID, "a snapshot with {} in aimed needs {} numbers in aims, not {}",
                  snapshot.aimed_size(), int64_t{4} * snapshot.aimed_size(), snapshot.aims_size());
  }
  auto next = transforms.begin();
  for (int i = 0; i < snapshot.aimed_size(); ++i, ++next) {
    const EntityId id = snapshot.aimed(i);
    next = std::ranges::find(next, transforms.end(), id, &Transform::id);
    if (next == transforms.end())
      throw Refusal(v1::CODE_INVALID, "entity {} is in aimed, but not in ids in the same order",
                    id);
    next->aim = DecodeRotation(snapshot.aims(), i, "aim", id, axes);
  }
}

void CheckLengths(const v1::Snapshot& snapshot) {
  const int64_t count = snapshot.ids_size();
  if (snapshot.positions_size() != 3 * count) {
    throw Refusal(v1::CODE_INVALID, "a snapshot with {} ids needs {} numbers in positions, not {}",
                  count, 3 * count, snapshot.positions_size());
  }
  if (!snapshot.rotations().empty() && snapshot.rotations_size() != 4 * count) {
    throw Refusal(v1::CODE_INVALID,
                  "a snapshot with {} ids needs {} numbers in rotations, or none, not {}", count,
                  4 * count, snapshot.rotations_size());
  }
}

}  // namespace

Micros DecodeTime(int64_t microseconds) {
  const Micros time(microseconds);
  if (time > kMaxGameTime || time < -kMaxGameTime) {
    throw Refusal(v1::CODE_INVALID, "time {} is beyond {}; times are in microseconds", microseconds,
                  kMaxGameTime.count());
  }
  return time;
}

Vec3 DecodePosition(const v1::Vec3& position, Axes axes, std::string_view what) {
  const Vec3 given{position.x(), position.y(), position.z()};
  if (!IsPosition(given)) throw BadPosition(given, what);
  return PositionToCore(given, axes);
}

EntityInfo DecodeInfo(const v1::Spawn& spawn, Axes axes, const Limits& limits) {
  CheckLimit(limits, &Limits::text_bytes, spawn.name().size(), "bytes in an entity's name");
  CheckLimit(limits, &Limits::tags, spawn.tags_size(), "tags");
  for (const std::string& tag : spawn.tags()) {
    CheckLimit(limits, &Limits::text_bytes, tag.size(), "bytes in a tag");
  }
  std::optional<Vec3> box;
  if (spawn.has_box()) {
    const auto side = [](double size) { return InRange(size, 0, 1e9, "a side of the box"); };
    const v1::Vec3& size = spawn.box();
    box = glm::abs(PositionToCore({side(size.x()), side(size.y()), side(size.z())}, axes));
  }
  std::optional<double> height;
  if (spawn.has_height()) {
    height = InRange(spawn.height() * MetresPerUnit(axes), 0.001, 1e6, "height, in metres,");
  } else if (spawn.origin_share() != 0) {
    throw Refusal(v1::CODE_INVALID, "origin_share is a share of the height; give that too");
  }
  std::optional<double> eye_height;
  if (spawn.has_eye_height())
    eye_height =
        InRange(spawn.eye_height() * MetresPerUnit(axes), 0, 1e6, "eye_height, in metres,");
  return {.name = spawn.name(),
          .tags = {spawn.tags().begin(), spawn.tags().end()},
          .radius = InRange(spawn.radius(), 0, 1e9, "radius") * MetresPerUnit(axes),
          .weight = spawn.has_weight() ? InRange(spawn.weight(), 0, 1e6, "weight") : 1,
          .box = box,
          .height = height,
          .origin_share = InRange(spawn.origin_share(), 0, 1, "origin_share"),
          .eye_height = eye_height};
}

Steering DecodeSteering(const v1::Steer& steer) {
  const auto stick = [](double value, std::string_view what) {
    return InRange(value, -1, 1, what);
  };
  const auto angle = [](double value, std::string_view what) {
    return InRange(value, -3600, 3600, what);
  };
  Steering input{
      .look_x = stick(steer.look_x(), "look_x"),
      .look_y = stick(steer.look_y(), "look_y"),
      .move = {stick(steer.move_x(), "move_x"), stick(steer.move_y(), "move_y"),
               stick(steer.move_z(), "move_z")},
      .zoom = stick(steer.zoom(), "zoom"),
      .turn = {angle(steer.turn_yaw(), "turn_yaw"), angle(steer.turn_pitch(), "turn_pitch")},
      .number = steer.number()};
  if (steer.has_yaw()) input.yaw = angle(steer.yaw(), "yaw");
  if (steer.has_pitch()) input.pitch = InRange(steer.pitch(), -90, 90, "pitch");
  return input;
}

GameEvent DecodeEvent(const v1::Event& event, Axes axes, const Limits& limits) {
  if (event.kind().empty()) throw Refusal(v1::CODE_INVALID, "an event needs a kind");
  CheckLimit(limits, &Limits::text_bytes, event.kind().size(), "bytes in an event's kind");
  GameEvent decoded{.kind = event.kind(),
                    .subject = event.subject(),
                    .object = event.object(),
                    .importance = InRange(event.importance(), 0, 1, "importance")};
  if (event.has_position()) {
    decoded.position = DecodePosition(event.position(), axes, "the event's position");
  }
  return decoded;
}

void DecodeSnapshot(const v1::Snapshot& snapshot, Axes axes, std::vector<Transform>& transforms) {
  CheckLengths(snapshot);
  transforms.clear();
  for (int i = 0; i < snapshot.ids_size(); ++i) {
    const Vec3 position{snapshot.positions(3 * i), snapshot.positions(3 * i + 1),
                        snapshot.positions(3 * i + 2)};
    if (!IsPosition(position)) {
      throw BadPosition(position, fmt::format("the position of entity {}", snapshot.ids(i)));
    }
    const Quat rotation =
        snapshot.rotations().empty()
            ? kIdentity
            : DecodeRotation(snapshot.rotations(), i, "rotation", snapshot.ids(i), axes);
    transforms.push_back({snapshot.ids(i), {PositionToCore(position, axes), rotation}});
  }
  SetFlags(snapshot.teleported(), "teleported", &Transform::teleported, transforms);
  SetFlags(snapshot.guessed_teleports(), "guessed_teleports", &Transform::guessed_teleport,
           transforms);
  SetFlags(snapshot.guessed_rotations(), "guessed_rotations", &Transform::guessed_rotation,
           transforms);
  SetAims(snapshot, axes, transforms);
}

}  // namespace camdirector
