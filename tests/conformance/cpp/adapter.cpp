// Turns the lines of ../README.md into calls of the C++ SDK.
#include <iostream>
#include <map>
#include <mutex>

#include "answers.h"
#include "camdirector/operator.h"
#include "camdirector/publisher.h"

namespace camdirector::client {
namespace {

GameTime TimeOf(const Json& number) { return GameTime(number.get<int64_t>()); }
Vec3 PointOf(const Json& v) { return {v[0], v[1], v[2]}; }

EntityInfo InfoOf(const Json& in) {
  EntityInfo info;
  info.name = in["name"].get<std::string>();
  info.tags = in.value("tags", Words());
  if (in.contains("height")) info.height = in["height"].get<double>();
  info.origin_share = in.value("origin_share", 0.0);
  if (in.contains("eye_height")) info.eye_height = in["eye_height"].get<double>();
  return info;
}

void SendSnapshot(Publisher& game, const Json& in) {
  std::vector<Transform> transforms;
  for (const Json& item : in["transforms"]) {
    Transform& transform =
        transforms.emplace_back(Transform{IdOf(item["id"]), PointOf(item["position"])});
    if (const Json q = item.value("rotation", Json()); !q.is_null())
      transform.rotation = {q[0], q[1], q[2], q[3]};
    if (const Json q = item.value("aim", Json()); !q.is_null())
      transform.aim = {q[0], q[1], q[2], q[3]};
    transform.teleported = item.value("teleported", false);
  }
  game.Snapshot(TimeOf(in["time_us"]), transforms);
}

LevelDetails DetailsOf(const Json& in) {
  LevelDetails details;
  for (const std::string& word : in.value("blocks", Words()))
    details.blocks.push_back(static_cast<Blocks>(NumberOf(word, kBlocks)));
  for (const Json& box : in.value("keep_in", Json::array()))
    details.keep_in.push_back({PointOf(box[0]), PointOf(box[1])});
  for (const Json& box : in.value("keep_out", Json::array()))
    details.keep_out.push_back({PointOf(box[0]), PointOf(box[1])});
  return details;
}

RequestId SendLevel(Publisher& game, const Json& in) {
  const std::vector<double> numbers = in["vertices"];
  std::vector<Vec3> vertices;
  for (size_t i = 0; i < numbers.size(); i += 3)
    vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  const std::vector<uint32_t> triangles = in["triangles"];
  if (!in.contains("details")) return game.SetLevel(vertices, triangles);
  return game.SetLevelWithDetails(vertices, triangles, DetailsOf(in["details"]));
}

Json Publish(Publisher& game, const std::string& op, const Json& in) {
  if (op == "poll") {
    const LinkStatus status = game.status();
    return AnswerOf(status, game.Poll());
  }
  if (op == "shift_origin")
    return Asked(game.ShiftOrigin(TimeOf(in["time_us"]), PointOf(in["offset"])));
  if (op == "pause") return Asked(game.Pause());
  if (op == "resume") return Asked(game.Resume());
  if (op == "start_epoch")
    return Asked(in.contains("epoch_label") ? game.StartEpochWithLabel(in["epoch_label"])
                                            : game.StartEpoch());
  if (op == "end") return Asked(game.End());
  if (op == "set_config") return Asked(game.SetConfig(in["toml"]));
  if (op == "set_config_at")
    return Asked(game.SetConfigAt(GameTime(in["time_us"].get<int64_t>()), in["toml"]));
  if (op == "set_level") return Asked(SendLevel(game, in));
  if (op == "put_camera") return Asked(game.PutCamera(in["toml"]));
  if (op == "spawn") {
    game.Spawn(IdOf(in["id"]), InfoOf(in));
  } else if (op == "despawn") {
    game.Despawn(IdOf(in["id"]));
  } else if (op == "game_data") {
    const std::string bytes = BytesOf(in["data"]);
    game.SendGameData(TimeOf(in["time_us"]), std::as_bytes(std::span(bytes)), in["key"]);
  } else if (op == "snapshot") {
    SendSnapshot(game, in);
  } else {
    game.Send({TimeOf(in.at("time_us")), in.at("kind"), IdOf(in.at("subject"))});
  }
  return Json::object();
}

Json Sample(Spectator& fan, const Json& in) {
  Locator locate;
  if (in.contains("anchor")) {
    locate = [&](EntityId id) {
      const Json& anchor = in["anchor"];
      return id == IdOf(anchor["id"]) ? std::optional(PointOf(anchor["position"])) : std::nullopt;
    };
  }
  return SampleAnswer(fan, in.contains("time_us")
                               ? fan.Sample(in["feed"], TimeOf(in["time_us"]), locate)
                               : fan.SampleNow(in["feed"], locate));
}

Json Watch(Spectator& fan, const std::string& op, const Json& in) {
  if (op == "poll") return PollAnswer(fan);
  if (op == "sample") return Sample(fan, in);
  if (op == "subscribe") {
    return Asked(fan.Subscribe(in["feed"], {.entities = in.value("entities", false),
                                            .events = in.value("events", false),
                                            .level = in.value("level", false),
                                            .max_rate = in.value("max_rate", 0.0),
                                            .batch = in.value("batch", 0.0),
                                            .game_data = in.value("game_data", false),
                                            .packed = in.value("packed", false)}));
  }
  if (op == "pause_playback" || op == "play_from") {
    op == "play_from" ? fan.PlayFrom(in["seconds_ago"]) : fan.PausePlayback(in["paused"]);
    return Json::object();
  }
  if (op == "open_camera")
    return Asked(fan.OpenCamera(in["name"], in["toml"], in.value("copy_of", "")));
  if (op == "retarget") return Asked(fan.Retarget(in["camera"], {.names = in["names"]}));
  fan.Steer(in.at("camera"), {.move_y = in.value("move_y", 0.0),
                              .turn_yaw = in.value("turn_yaw", 0.0),
                              .turn_pitch = in.value("turn_pitch", 0.0)});
  return Json::object();
}

Json Operate(Operator& desk, const std::string& op, const Json& in) {
  if (op == "take") {
    TakeOptions options{.lasting = in.value("lasting", false)};
    if (in.contains("duration")) options.duration = in["duration"].get<double>();
    return Asked(desk.Take(in["camera"], options));
  }
  if (op == "hold") return Asked(desk.Hold());
  if (op == "release") return Asked(desk.Release());
  if (op == "stop_replay") return Asked(desk.StopReplay());
  if (op == "set_director") return Asked(desk.SetDirector(in["enabled"]));
  if (op == "put_camera") return Asked(desk.PutCamera(in["toml"]));
  if (op != "replay") return Watch(desk, op, in);
  return Asked(desk.Replay(
      {.from = TimeOf(in["from_us"]), .to = TimeOf(in["to_us"]), .speed = in["speed"]}));
}

class Client {
 public:
  explicit Client(const Json& in) : token_(in.value("token", "")) {
    Options options{in["server"], in["session"],
                    static_cast<Axes>(NumberOf(in.value("axes", ""), kAxes)), [this] {
                      const std::lock_guard lock(mutex_);
                      return token_;
                    }};
    options.segments = in.value("segments", "");
    const std::string role = in["role"];
    if (role == "operator") {
      connection_ = &desk_.emplace(options);
    } else if (role == "spectator" || role == "crew") {
      connection_ = &fan_.emplace(
          options, role == "crew" ? Spectator::Role::kCrew : Spectator::Role::kSpectator);
    } else {
      connection_ =
          &game_.emplace(options, PublisherOptions{.name = in.value("name", ""),
                                                   .config = in.value("config", ""),
                                                   .peer = role == "peer",
                                                   .unpaced = in.value("unpaced", false)});
    }
  }

  Json Call(const std::string& op, const Json& in) {
    if (op == "flush")
      return {{"delivered",
               connection_->Flush(std::chrono::milliseconds(in["timeout_ms"].get<int>()))}};
    if (op == "set_token") {
      const std::lock_guard lock(mutex_);
      token_ = in["token"];
      return Json::object();
    }
    if (game_) return Publish(*game_, op, in);
    return desk_ ? Operate(*desk_, op, in) : Watch(*fan_, op, in);
  }

 private:
  std::mutex mutex_;  // the I/O thread asks for the token
  std::string token_;
  std::optional<Publisher> game_;
  std::optional<Spectator> fan_;
  std::optional<Operator> desk_;
  Connection* connection_ = nullptr;
};

void Serve() {
  std::map<std::string, Client> clients;
  for (std::string line; std::getline(std::cin, line);) {
    const Json in = Json::parse(line);
    const std::string op = in["op"];
    const std::string name = in["client"];
    if (op == "open" || op == "close") clients.erase(name);
    if (op == "open") clients.emplace(name, in);
    std::cout << (op == "open" || op == "close" ? Json::object() : clients.at(name).Call(op, in))
              << '\n'
              << std::flush;
  }
}

}  // namespace
}  // namespace camdirector::client

int main() {
  try {
    camdirector::client::Serve();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
