#include "cli/client_support.h"

#include "cli/terminal.h"

namespace camdirector {
namespace {

std::optional<client::Vec3> PointIf(bool given, const v1::Vec3& point) {
  return given ? std::optional(client::Vec3{point.x(), point.y(), point.z()}) : std::nullopt;
}

void ForwardLevel(const v1::SetLevel& level, client::Publisher& publisher) {
  std::vector<client::Vec3> vertices;
  for (int i = 0; i < level.vertices_size(); i += 3) {
    vertices.push_back({level.vertices(i), level.vertices(i + 1), level.vertices(i + 2)});
  }
  const auto volumes = [](const google::protobuf::RepeatedField<double>& n) {
    std::vector<client::Volume> boxes;
    for (int i = 0; i < n.size(); i += 6)
      boxes.push_back({{n[i], n[i + 1], n[i + 2]}, {n[i + 3], n[i + 4], n[i + 5]}});
    return boxes;
  };
  client::LevelDetails details{.keep_in = volumes(level.keep_in()),
                               .keep_out = volumes(level.keep_out()),
                               .file = level.file()};
  for (const int blocks : level.blocks())
    details.blocks.push_back(static_cast<client::Blocks>(blocks));
  publisher.SetLevelWithDetails(
      vertices, std::span(level.triangles().data(), level.triangles().size()), details);
}

void ForwardSnapshot(const v1::Snapshot& snapshot, client::Publisher& publisher) {
  std::vector<client::Transform> transforms;
  const double* p = snapshot.positions().data();
  const float* q = snapshot.rotations().data();
  int aimed = 0;
  for (const uint64_t id : snapshot.ids()) {
    const auto is_in = [id](const auto& ids) { return std::ranges::find(ids, id) != ids.end(); };
    transforms.push_back({id,
                          {p[0], p[1], p[2]},
                          client::Quat{q[0], q[1], q[2], q[3]},
                          is_in(snapshot.teleported()),
                          is_in(snapshot.guessed_teleports()),
                          is_in(snapshot.guessed_rotations())});
    if (aimed < snapshot.aimed_size() && snapshot.aimed(aimed) == id) {
      const float* aim = snapshot.aims().data() + ptrdiff_t{4} * aimed++;
      transforms.back().aim = {aim[0], aim[1], aim[2], aim[3]};
    }
    p += 3;
    q += 4;
  }
  const int64_t time = snapshot.time_us();
  publisher.Snapshot(
      client::GameTime(time), transforms,
      client::GameTime(snapshot.has_complete_through_us() ? snapshot.complete_through_us() : time));
}

}  // namespace

client::Options OptionsOf(const ClientFlags& flags, v1::Axes axes) {
  return {.server = flags.server,
          .session = flags.session,
          .axes = static_cast<client::Axes>(axes),
          .token = [token = flags.token] { return token; },
          .ca_file = flags.ca_file};
}

void Forward(const v1::ClientMessage& message, client::Publisher& publisher) {
  using client::GameTime;
  if (message.has_snapshot()) {
    ForwardSnapshot(message.snapshot(), publisher);
  } else if (message.has_set_level()) {
    ForwardLevel(message.set_level(), publisher);
  } else if (message.has_spawn()) {
    const v1::Spawn& spawn = message.spawn();
    publisher.Spawn(spawn.id(),
                    {spawn.name(),
                     {spawn.tags().begin(), spawn.tags().end()},
                     spawn.radius(),
                     spawn.weight(),
                     PointIf(spawn.has_box(), spawn.box()),
                     spawn.has_height() ? std::optional(spawn.height()) : std::nullopt,
                     spawn.origin_share(),
                     spawn.has_eye_height() ? std::optional(spawn.eye_height()) : std::nullopt},
                    GameTime(spawn.time_us()));
  } else if (message.has_start_epoch()) {
    const v1::StartEpoch& start = message.start_epoch();
    start.has_label() ? publisher.StartEpochWithLabel(start.label()) : publisher.StartEpoch();
  } else if (message.has_game_data()) {
    const v1::GameData& data = message.game_data();
    if (data.restart()) publisher.BreakGameData();
    publisher.SendGameData(GameTime(data.time_us()), std::as_bytes(std::span(data.data())),
                           data.key());
  } else if (message.has_put_camera()) {
    publisher.PutCamera(message.put_camera().toml());
  } else if (message.has_despawn()) {
    publisher.Despawn(message.despawn().id(), GameTime(message.despawn().time_us()));
  } else {
    const v1::Event& event = message.event();
    publisher.Send({GameTime(event.time_us()), event.kind(), event.subject(), event.object(),
                    event.importance(), PointIf(event.has_position(), event.position())});
  }
}

void CheckReplies(const std::vector<client::Reply>& replies) {
  for (const client::Reply& reply : replies) {
    if (reply.kind == client::Reply::Kind::kError) throw std::runtime_error(reply.message);
    if (reply.kind == client::Reply::Kind::kWarning) Warn(reply.message);
  }
}

void LinkReporter::Update(const client::LinkStatus& status) {
  if (status.state == client::LinkState::kFailed) throw std::runtime_error(status.reason);
  if (status.state == client::LinkState::kEnded || status.reason == reason_) return;
  reason_ = status.reason;
  Say(reason_.empty() ? "connected" : reason_ + "; trying again");
}

}  // namespace camdirector
