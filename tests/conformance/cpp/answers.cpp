#include "answers.h"

namespace camdirector::client {
namespace {

Json Of(const Vec3& v) { return {v.x, v.y, v.z}; }
Json Of(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

Json Of(const Frame& frame) {
  Json json{{"feed", frame.feed},
            {"tick", frame.tick},
            {"epoch", frame.epoch},
            {"epoch_label", frame.epoch_label},
            {"time_us", frame.time.count()},
            {"cut", frame.cut},
            {"state", Word(frame.state, kFrameStates)},
            {"camera", frame.camera},
            {"position", Of(frame.pose.position)},
            {"rotation", Of(frame.pose.rotation)},
            {"fov", frame.pose.lens.fov},
            {"aspect", frame.pose.lens.aspect},
            {"hidden", std::to_string(frame.hidden)},
            {"worth_showing", frame.worth_showing},
            {"subject", std::to_string(frame.subject)}};
  if (frame.control != Control::kNone) json["control"] = Word(frame.control, kControls);
  if (frame.replay) json["replay_time_us"] = frame.replay->time.count();
  return json;
}

Json Of(const GameData& data) {
  return {{"epoch", data.epoch},
          {"time_us", data.time.count()},
          {"data", HexOf(data.data.data(), data.data.size())},
          {"key", data.key},
          {"restart", data.restart}};
}

Json Of(const Level& level) {
  const Json place = Of(level.place);
  Json numbers = Json::array();
  for (const float number : level.corners)
    numbers.push_back(number + place[numbers.size() % 3].get<double>());
  return numbers;
}

}  // namespace

Json AnswerOf(const LinkStatus& status, const std::vector<Reply>& replies) {
  Json json{{"state", Word(status.state, kLinkStates)},
            {"reason", status.reason},
            {"replies", Json::array()}};
  if (status.code != Code::kNone) {
    json["code"] = Word(status.code, kCodes);
  }
  if (status.round_trip)
    json["round_trip_ms"] = std::chrono::duration<double, std::milli>(*status.round_trip).count();
  for (const Reply& reply : replies) {
    json["replies"].push_back({{"kind", Word(reply.kind, kReplyKinds)},
                               {"request", reply.request},
                               {"tick", reply.tick},
                               {"message", reply.message},
                               {"key", reply.key}});
  }
  return json;
}

Json PollAnswer(Spectator& spectator) {
  const LinkStatus status = spectator.status();
  const Updates updates = spectator.Poll();
  Json json = AnswerOf(status, updates.replies);
  json["frames"] = json["events"] = Json::array();
  for (const Frame& frame : updates.frames) json["frames"].push_back(Of(frame));
  for (const Event& event : updates.events) {
    json["events"].push_back({{"time_us", event.time.count()},
                              {"kind", event.kind},
                              {"subject", std::to_string(event.subject)}});
  }
  if (spectator.info()) json["cameras"] = spectator.info()->cameras;
  if (spectator.info()) json["insets"] = spectator.info()->insets;
  if (spectator.level()) json["level"] = Of(*spectator.level());
  return json;
}

Json SampleAnswer(const Spectator& spectator, const std::optional<Sampled>& sample) {
  if (!sample) return Json::object();
  Json json = Of(*sample);
  json["method"] = Word(sample->method, kMethods);
  json["margin_us"] = sample->margin.count();
  json["exact_tick"] = sample->exact_tick;
  json["shown_time_us"] = sample->shown_time().count();
  json["entities"] = json["game_data"] = Json::array();
  for (const GameData& data : sample->game_data) json["game_data"].push_back(Of(data));
  if (sample->next_game_data) json["next_game_data"] = Of(*sample->next_game_data);
  for (const Entity& entity : spectator.Entities(*sample)) {
    const std::optional<double> height = entity.info->height;
    const std::optional<double> eye_height = entity.info->eye_height;
    json["entities"].push_back({{"id", std::to_string(entity.id)},
                                {"name", entity.info->name},
                                {"height", height ? Json(*height) : Json()},
                                {"origin_share", entity.info->origin_share},
                                {"eye_height", eye_height ? Json(*eye_height) : Json()},
                                {"position", Of(entity.position)},
                                {"rotation", Of(entity.rotation)}});
  }
  return json;
}

}  // namespace camdirector::client
