#include "answers.h"

namespace camdirector::conformance {
namespace {

Json Of(const camdirector_vec3& v) { return {v.x, v.y, v.z}; }
Json Of(const camdirector_quat& q) { return {q.x, q.y, q.z, q.w}; }

Json Of(const camdirector_frame& frame) {
  Json json{{"feed", frame.feed},
            {"tick", frame.tick},
            {"epoch", frame.epoch},
            {"epoch_label", frame.epoch_label},
            {"time_us", frame.time_us},
            {"cut", frame.cut},
            {"state", Word(frame.state, kFrameStates)},
            {"camera", frame.camera},
            {"position", Of(frame.position)},
            {"rotation", Of(frame.rotation)},
            {"fov", frame.fov},
            {"aspect", frame.aspect},
            {"hidden", std::to_string(frame.hidden)},
            {"worth_showing", frame.worth_showing},
            {"subject", std::to_string(frame.subject)}};
  if (frame.control != CAMDIRECTOR_CONTROL_NONE) json["control"] = Word(frame.control, kControls);
  if (frame.replaying) json["replay_time_us"] = frame.shown_us;
  return json;
}

Json Of(const camdirector_game_data& data) {
  return {{"epoch", data.epoch},
          {"time_us", data.time_us},
          {"data", HexOf(data.data, data.bytes)},
          {"key", data.key},
          {"restart", data.restart}};
}

Json Of(const camdirector_level& level) {
  const Json place = Of(level.place);
  Json numbers = Json::array();
  for (const float number : std::span(level.corners, 9 * level.triangle_count))
    numbers.push_back(number + place[numbers.size() % 3].get<double>());
  return numbers;
}

}  // namespace

Json PollAnswer(camdirector_client* client) {
  auto status = CAMDIRECTOR_INIT(camdirector_status);
  camdirector_get_status(client, &status);
  camdirector_poll(client);
  Json json{{"state", Word(status.link, kLinkStates)}, {"reason", status.reason}};
  if (status.code != CAMDIRECTOR_CODE_NONE) json["code"] = Word(status.code, kCodes);
  if (status.round_trip >= 0) json["round_trip_ms"] = 1e3 * status.round_trip;
  json["replies"] = json["frames"] = json["events"] = Json::array();
  for (auto reply = CAMDIRECTOR_INIT(camdirector_reply); camdirector_next_reply(client, &reply);) {
    json["replies"].push_back({{"kind", Word(reply.kind, kReplyKinds)},
                               {"request", reply.request},
                               {"tick", reply.tick},
                               {"message", reply.message},
                               {"key", reply.key}});
  }
  for (auto frame = CAMDIRECTOR_INIT(camdirector_frame); camdirector_next_frame(client, &frame);)
    json["frames"].push_back(Of(frame));
  for (auto event = CAMDIRECTOR_INIT(camdirector_event); camdirector_next_event(client, &event);) {
    json["events"].push_back({{"time_us", event.time_us},
                              {"kind", event.kind},
                              {"subject", std::to_string(event.subject)}});
  }
  if (auto info = CAMDIRECTOR_INIT(camdirector_session_info);
      camdirector_get_session_info(client, &info)) {
    json["cameras"] = Words(info.cameras, info.cameras + info.camera_count);
    json["insets"] = Words(info.insets, info.insets + info.inset_count);
  }
  if (auto level = CAMDIRECTOR_INIT(camdirector_level); camdirector_get_level(client, &level))
    json["level"] = Of(level);
  return json;
}

Json SampleAnswer(camdirector_client* client, const camdirector_frame& sample) {
  Json json = Of(sample);
  json["method"] = Word(sample.method, kMethods);
  json["margin_us"] = sample.margin_us;
  json["exact_tick"] = sample.exact_tick;
  json["shown_time_us"] = sample.shown_us;
  json["entities"] = json["game_data"] = Json::array();
  auto data = CAMDIRECTOR_INIT(camdirector_game_data);
  while (camdirector_next_game_data(client, &data)) json["game_data"].push_back(Of(data));
  if (camdirector_get_game_data_ahead(client, &data)) json["next_game_data"] = Of(data);
  auto entity = CAMDIRECTOR_INIT(camdirector_entity);
  auto info = CAMDIRECTOR_INIT(camdirector_entity_info);
  while (camdirector_next_entity(client, &entity, &info)) {
    const Json eye_height = info.eye_height != 0 ? Json(info.eye_height) : Json();
    json["entities"].push_back({{"id", std::to_string(entity.id)},
                                {"name", info.name},
                                {"height", info.height != 0 ? Json(info.height) : Json()},
                                {"origin_share", info.origin_share},
                                {"eye_height", eye_height},
                                {"position", Of(entity.position)},
                                {"rotation", Of(entity.rotation)}});
  }
  return json;
}

}  // namespace camdirector::conformance
