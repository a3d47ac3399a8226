#include "packing/pack.h"

#include <algorithm>
#include <array>

#include "packing/columns.h"

namespace camdirector::packing {
namespace {

using Kind = TableKey::Kind;
using Parts = std::array<double, 3>;
using Quaternion = std::array<double, 4>;  // x, y, z, w

/// Its modified Rodrigues parameters. A turn about one axis changes only one of the three.
Parts PartsOf(const Quaternion& q) {
  const double scale = 1 / (q[3] < 0 ? q[3] - 1 : q[3] + 1);
  return {q[0] * scale, q[1] * scale, q[2] * scale};
}

Parts PartsAt(const google::protobuf::RepeatedField<float>& rotations, int place) {
  const int x = 4 * place;
  return PartsOf({rotations[x], rotations[x + 1], rotations[x + 2], rotations[x + 3]});
}

Quaternion RotationOf(std::span<const double> p) {
  const double scale = 2 / (1 + p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
  return {p[0] * scale, p[1] * scale, p[2] * scale, scale - 1};
}

void AddRotation(std::span<const double> parts, google::protobuf::RepeatedField<float>& rotations) {
  for (const double part : RotationOf(parts)) rotations.Add(static_cast<float>(part));
}

void SetPoint(std::span<const double> values, v1::Vec3& point) {
  point.set_x(values[0]);
  point.set_y(values[1]);
  point.set_z(values[2]);
}

void TakeNumbersFrom(v1::Frame& frame, Columns& columns) {
  const v1::Quat& q = frame.rotation();
  const auto [turn_x, turn_y, turn_z] = PartsOf({q.x(), q.y(), q.z(), q.w()});
  const v1::Vec3& anchor = frame.anchor().position();
  columns.Add({.feed = frame.feed()},
              std::array{static_cast<double>(frame.tick()), static_cast<double>(frame.time_us()),
                         static_cast<double>(frame.replay().time_us()), frame.position().x(),
                         frame.position().y(), frame.position().z(), turn_x, turn_y, turn_z,
                         frame.fov(), frame.ortho_size(), frame.focus_distance(), frame.pivot().x(),
                         frame.pivot().y(), frame.pivot().z(), anchor.x(), anchor.y(), anchor.z()});
  frame.clear_tick();
  frame.clear_time_us();
  frame.clear_position();
  frame.clear_rotation();
  frame.clear_focus_distance();
  frame.clear_pivot();
  if (frame.has_replay()) frame.mutable_replay()->clear_time_us();
  if (frame.has_fov()) frame.set_fov(0);
  if (frame.has_ortho_size()) frame.set_ortho_size(0);
  if (frame.has_anchor()) frame.mutable_anchor()->clear_position();
}

void PutNumbersIn(v1::Frame& frame, Columns& columns) {
  const std::span row = columns.Take({.feed = frame.feed()});
  frame.set_tick(static_cast<int64_t>(row[0]));
  frame.set_time_us(static_cast<int64_t>(row[1]));
  if (frame.has_replay()) frame.mutable_replay()->set_time_us(static_cast<int64_t>(row[2]));
  SetPoint(row.subspan(3), *frame.mutable_position());
  const auto [x, y, z, w] = RotationOf(row.subspan(6));
  frame.mutable_rotation()->set_x(x);
  frame.mutable_rotation()->set_y(y);
  frame.mutable_rotation()->set_z(z);
  frame.mutable_rotation()->set_w(w);
  if (frame.has_fov()) frame.set_fov(row[9]);
  if (frame.has_ortho_size()) frame.set_ortho_size(row[10]);
  frame.set_focus_distance(row[11]);
  SetPoint(row.subspan(12), *frame.mutable_pivot());
  if (frame.has_anchor()) SetPoint(row.subspan(15), *frame.mutable_anchor()->mutable_position());
}

void TakeNumbersFrom(v1::EntityFrame& frame, Columns& columns) {
  columns.Add({0, Kind::kEntityFrame, frame.feed()},
              std::array{static_cast<double>(frame.tick()), static_cast<double>(frame.time_us())});
  for (int i = 0; i < frame.ids_size(); ++i) {
    const auto [x, y, z] = PartsAt(frame.rotations(), i);
    columns.Add({frame.ids(i), Kind::kBody, frame.feed()},
                std::array{frame.positions(3 * i), frame.positions(3 * i + 1),
                           frame.positions(3 * i + 2), x, y, z});
  }
  for (int i = 0; i < frame.aimed_size(); ++i)
    columns.Add({frame.aimed(i), Kind::kAim, frame.feed()}, PartsAt(frame.aims(), i));
  frame.clear_tick();
  frame.clear_time_us();
  frame.clear_positions();
  frame.clear_rotations();
  frame.clear_aims();
}

void ExpectNumbersOf(const v1::EntityFrame& frame, Columns& columns) {
  columns.Expect({0, Kind::kEntityFrame, frame.feed()});
  for (const uint64_t id : frame.ids()) columns.Expect({id, Kind::kBody, frame.feed()});
  for (const uint64_t id : frame.aimed()) columns.Expect({id, Kind::kAim, frame.feed()});
}

void PutNumbersIn(v1::EntityFrame& frame, Columns& columns) {
  const std::span times = columns.Take({0, Kind::kEntityFrame, frame.feed()});
  frame.set_tick(static_cast<int64_t>(times[0]));
  frame.set_time_us(static_cast<int64_t>(times[1]));
  for (const uint64_t id : frame.ids()) {
    const std::span row = columns.Take({id, Kind::kBody, frame.feed()});
    frame.mutable_positions()->Add(row.begin(), row.begin() + 3);
    AddRotation(row.subspan(3), *frame.mutable_rotations());
  }
  for (const uint64_t id : frame.aimed())
    AddRotation(columns.Take({id, Kind::kAim, frame.feed()}), *frame.mutable_aims());
}

/// Of each feed: its last entity frame that lists its entities.
using Listings = std::map<std::string_view, const v1::EntityFrame*>;

bool LeaveOutSameEntities(v1::EntityFrame& frame, Listings& listings) {
  const v1::EntityFrame*& last = listings[frame.feed()];
  if (last == nullptr || !std::ranges::equal(frame.ids(), last->ids()) ||
      !std::ranges::equal(frame.stretches(), last->stretches()) ||
      !std::ranges::equal(frame.aimed(), last->aimed())) {
    last = &frame;
    return false;
  }
  frame.clear_ids();
  frame.clear_stretches();
  frame.clear_aimed();
  return true;
}

void RestoreEntities(v1::EntityFrame& frame, bool same, Listings& listings) {
  const v1::EntityFrame*& last = listings[frame.feed()];
  if (same && last == nullptr) throw Damaged("its first entity frame lists no entities");
  if (same) {
    *frame.mutable_ids() = last->ids();
    *frame.mutable_stretches() = last->stretches();
    *frame.mutable_aimed() = last->aimed();
  }
  if (frame.stretches_size() != frame.ids_size())
    throw Damaged("an entity frame has not one stretch for each id");
  last = &frame;
}

/// Lays out the tables, which also bounds what a short pack can unfold to.
void ExpectNumbersOf(v1::Pack& pack, Columns& columns) {
  const auto given = static_cast<size_t>(pack.numbers_size());
  Listings listings;
  int entity_frames = 0;
  for (v1::ServerMessage& message : *pack.mutable_messages()) {
    if (message.has_frame()) columns.Expect({.feed = message.frame().feed()});
    if (message.has_entity_frame()) {
      if (entity_frames == pack.same_entities_size()) throw Damaged("same_entities is too short");
      RestoreEntities(*message.mutable_entity_frame(), pack.same_entities(entity_frames++),
                      listings);
      ExpectNumbersOf(message.entity_frame(), columns);
    }
    if (columns.expected_numbers() > given) break;
  }
  if (columns.expected_numbers() != given) throw Damaged("its numbers do not fit its messages");
}

}  // namespace

std::string Pack(v1::Pack pack) {
  Columns columns(pack.millimetre());
  Listings listings;
  for (v1::ServerMessage& message : *pack.mutable_messages()) {
    if (message.has_frame()) TakeNumbersFrom(*message.mutable_frame(), columns);
    if (!message.has_entity_frame()) continue;
    TakeNumbersFrom(*message.mutable_entity_frame(), columns);
    pack.add_same_entities(LeaveOutSameEntities(*message.mutable_entity_frame(), listings));
  }
  columns.Write(*pack.mutable_numbers());
  return Gzip(pack.SerializeAsString());
}

v1::Pack Unpack(std::string_view bytes) {
  v1::Pack pack;
  if (!pack.ParseFromString(Gunzip(bytes))) throw Damaged("it is not a Pack in Protobuf");
  const bool has_unit = pack.millimetre() > 0 && pack.millimetre() <= 1;
  if (!has_unit) throw Damaged("its millimetre is not above 0 and at most 1");
  Columns columns(pack.millimetre());
  ExpectNumbersOf(pack, columns);
  columns.Read(pack.numbers());
  for (v1::ServerMessage& message : *pack.mutable_messages()) {
    if (message.has_frame()) PutNumbersIn(*message.mutable_frame(), columns);
    if (message.has_entity_frame()) PutNumbersIn(*message.mutable_entity_frame(), columns);
  }
  pack.clear_numbers();
  pack.clear_same_entities();
  return pack;
}

}  // namespace camdirector::packing
