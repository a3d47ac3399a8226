// Turns the lines of ../README.md into calls of the C library. Only its JSON is C++.
#include <iostream>
#include <map>

#include "answers.h"

namespace camdirector::conformance {
namespace {

const char* TextOf(const Json& text) { return text.get_ref<const std::string&>().c_str(); }

/// Null if the request lacks that field.
const char* Text(const Json& in, const char* key) {
  return in.contains(key) ? TextOf(in[key]) : nullptr;
}

std::vector<const char*> Texts(const Json& in, const char* key) {
  std::vector<const char*> texts;
  if (!in.contains(key)) return texts;
  for (const Json& text : in[key]) texts.push_back(TextOf(text));
  return texts;
}

camdirector_vec3 PointOf(const Json& v) { return {v[0], v[1], v[2]}; }

/// For a call that has no request id.
Json Sent(bool sent) {
  if (!sent) throw std::runtime_error(camdirector_error());
  return Json::object();
}

camdirector_client* Open(const Json& in) {
  auto options = CAMDIRECTOR_INIT(camdirector_options);
  options.role = NumberOf(in["role"], {"spectator", "crew", "operator", "publisher", "peer"});
  options.axes = NumberOf(in.value("axes", ""), kAxes);
  options.server = Text(in, "server");
  options.session = Text(in, "session");
  options.token = Text(in, "token");
  options.segments = Text(in, "segments");
  options.ca_file = Text(in, "ca_file");
  options.name = Text(in, "name");
  options.config = Text(in, "config");
  options.unpaced = in.value("unpaced", false);
  return camdirector_open(&options);
}

bool Spawn(camdirector_client* game, const Json& in) {
  const std::vector<const char*> tags = Texts(in, "tags");
  camdirector_entity_info info{sizeof(info), Text(in, "name"), tags.data(), tags.size()};
  info.height = in.value("height", 0.0);
  info.origin_share = in.value("origin_share", 0.0);
  info.eye_height = in.value("eye_height", 0.0);
  return camdirector_spawn(game, IdOf(in["id"]), &info, nullptr);
}

bool SendSnapshot(camdirector_client* game, const Json& in) {
  std::vector<camdirector_transform> transforms;
  for (const Json& item : in["transforms"]) {
    auto& transform = transforms.emplace_back(CAMDIRECTOR_INIT(camdirector_transform));
    transform.id = IdOf(item["id"]);
    transform.position = PointOf(item["position"]);
    const Json q = item.value("rotation", Json());
    transform.has_rotation = !q.is_null();
    if (transform.has_rotation) transform.rotation = {q[0], q[1], q[2], q[3]};
    if (const Json aim = item.value("aim", Json()); !aim.is_null())
      transform.aim = {aim[0], aim[1], aim[2], aim[3]};
    transform.teleported = item.value("teleported", false);
  }
  return camdirector_snapshot(game, in["time_us"], transforms.data(), transforms.size(), nullptr);
}

/// Two for each volume.
std::vector<camdirector_vec3> Corners(const Json& details, const char* key) {
  std::vector<camdirector_vec3> corners;
  for (const Json& box : details.value(key, Json::array())) {
    for (const Json& corner : box) corners.push_back(PointOf(corner));
  }
  return corners;
}

camdirector_request SendLevel(camdirector_client* game, const Json& in) {
  const std::vector<double> numbers = in["vertices"];
  const std::vector<uint32_t> triangles = in["triangles"];
  std::vector<camdirector_vec3> vertices;
  for (size_t i = 0; i < numbers.size(); i += 3)
    vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  if (!in.contains("details")) {
    return camdirector_set_level(game, vertices.data(), vertices.size(), triangles.data(),
                                 triangles.size() / 3);
  }
  std::vector<uint8_t> blocks;
  for (const std::string& word : in["details"].value("blocks", Words()))
    blocks.push_back(static_cast<uint8_t>(NumberOf(word, kBlocks)));
  const std::vector<camdirector_vec3> keep_in = Corners(in["details"], "keep_in");
  const std::vector<camdirector_vec3> keep_out = Corners(in["details"], "keep_out");
  const camdirector_level_details details{.size = sizeof(details),
                                          .blocks = blocks.empty() ? nullptr : blocks.data(),
                                          .keep_in = keep_in.data(),
                                          .keep_in_count = keep_in.size() / 2,
                                          .keep_out = keep_out.data(),
                                          .keep_out_count = keep_out.size() / 2};
  return camdirector_set_level_with_details(game, vertices.data(), vertices.size(),
                                            triangles.data(), triangles.size() / 3, &details);
}

/// Null if the op is not a publisher's.
Json Publish(camdirector_client* game, const std::string& op, const Json& in) {
  const int64_t time = in.value("time_us", int64_t{0});
  if (op == "spawn") return Sent(Spawn(game, in));
  if (op == "despawn") return Sent(camdirector_despawn(game, IdOf(in["id"]), nullptr));
  if (op == "snapshot") return Sent(SendSnapshot(game, in));
  if (op == "event") {
    const camdirector_event event{sizeof(event), time, Text(in, "kind"), IdOf(in["subject"])};
    return Sent(camdirector_send_event(game, &event));
  }
  if (op == "game_data") {
    const std::string bytes = BytesOf(in["data"]);
    return Sent(camdirector_send_game_data(game, time, bytes.data(), bytes.size(), in["key"]));
  }
  if (op == "shift_origin") {
    const camdirector_vec3 offset = PointOf(in["offset"]);
    return Asked(camdirector_shift_origin(game, time, &offset));
  }
  if (op == "pause") return Asked(camdirector_pause(game));
  if (op == "resume") return Asked(camdirector_resume(game, nullptr));
  if (op == "start_epoch") return Asked(camdirector_start_epoch(game, Text(in, "epoch_label")));
  if (op == "end") return Asked(camdirector_end(game));
  if (op == "set_config") return Asked(camdirector_set_config(game, Text(in, "toml"), nullptr));
  if (op == "set_config_at") return Asked(camdirector_set_config(game, Text(in, "toml"), &time));
  return op == "set_level" ? Asked(SendLevel(game, in)) : Json();
}

Json Sample(camdirector_client* fan, const Json& in) {
  const int64_t time = in.value("time_us", int64_t{0});
  auto sample = CAMDIRECTOR_INIT(camdirector_frame);
  if (!camdirector_sample(fan, Text(in, "feed"), in.contains("time_us") ? &time : nullptr, &sample))
    return Json::object();
  if (in.contains("anchor") && sample.anchor == IdOf(in["anchor"]["id"])) {
    const camdirector_vec3 position = PointOf(in["anchor"]["position"]);
    Sent(camdirector_reanchor(fan, &position, &sample));
  }
  return SampleAnswer(fan, sample);
}

/// Null if the op is not a spectator's.
Json Watch(camdirector_client* fan, const std::string& op, const Json& in) {
  if (op == "sample") return Sample(fan, in);
  if (op == "subscribe") {
    const camdirector_extras extras{.size = sizeof(extras),
                                    .game_data = in.value("game_data", false),
                                    .entities = in.value("entities", false),
                                    .events = in.value("events", false),
                                    .level = in.value("level", false),
                                    .max_rate = in.value("max_rate", 0.0),
                                    .batch = in.value("batch", 0.0),
                                    .packed = in.value("packed", false) ? 1U : 0U};
    return Asked(camdirector_subscribe(fan, Text(in, "feed"), &extras));
  }
  if (op == "pause_playback") return Sent(camdirector_pause_playback(fan, in["paused"]));
  if (op == "play_from") return Sent(camdirector_play_from(fan, in["seconds_ago"]));
  if (op == "open_camera")
    return Asked(
        camdirector_open_camera(fan, Text(in, "name"), Text(in, "toml"), Text(in, "copy_of")));
  if (op == "retarget") {
    const std::vector<const char*> names = Texts(in, "names");
    const camdirector_targets targets{
        .size = sizeof(targets), .names = names.data(), .name_count = names.size()};
    return Asked(camdirector_retarget(fan, Text(in, "camera"), &targets));
  }
  if (op != "steer") return {};
  const camdirector_steering steering{.size = sizeof(steering),
                                      .move_y = in.value("move_y", 0.0),
                                      .turn_yaw = in.value("turn_yaw", 0.0),
                                      .turn_pitch = in.value("turn_pitch", 0.0)};
  return Sent(camdirector_steer(fan, Text(in, "camera"), &steering));
}

Json Operate(camdirector_client* desk, const std::string& op, const Json& in) {
  if (op == "take") {
    const camdirector_take_options options{.size = sizeof(options),
                                           .lasting = in.value("lasting", false),
                                           .has_duration = in.contains("duration"),
                                           .duration = in.value("duration", 0.0)};
    return Asked(camdirector_take(desk, Text(in, "camera"), &options));
  }
  if (op == "hold") return Asked(camdirector_hold(desk, nullptr, false));
  if (op == "release") return Asked(camdirector_release(desk, nullptr));
  if (op == "stop_replay") return Asked(camdirector_stop_replay(desk, nullptr));
  if (op == "set_director") return Asked(camdirector_set_director(desk, nullptr, in["enabled"]));
  if (op == "put_camera") return Asked(camdirector_put_camera(desk, Text(in, "toml")));
  const int64_t from = in.at("from_us");
  const int64_t to = in.at("to_us");
  const camdirector_replay_options options{.size = sizeof(options),
                                           .from_us = &from,
                                           .to_us = &to,
                                           .speed = in["speed"],
                                           .still = in["speed"] == 0};
  return Asked(camdirector_replay(desk, &options));
}

Json Call(camdirector_client*& client, const std::string& op, const Json& in) {
  if (op == "open" || op == "close") {
    camdirector_close(client);
    client = op == "open" ? Open(in) : nullptr;
    return Sent(client != nullptr || op == "close");
  }
  if (op == "poll") return PollAnswer(client);
  if (op == "flush") return {{"delivered", camdirector_flush(client, in["timeout_ms"])}};
  if (op == "set_token") return Sent(camdirector_set_token(client, Text(in, "token")));
  Json answer = Publish(client, op, in);
  if (answer.is_null()) answer = Watch(client, op, in);
  return answer.is_null() ? Operate(client, op, in) : answer;
}

}  // namespace
}  // namespace camdirector::conformance

int main() {
  using camdirector::conformance::Json;
  std::map<std::string, camdirector_client*> clients;
  for (std::string line; std::getline(std::cin, line);) {
    const Json in = Json::parse(line);
    std::cout << camdirector::conformance::Call(clients[in["client"]], in["op"], in) << '\n'
              << std::flush;
  }
  for (const auto& [name, client] : clients) camdirector_close(client);
}
