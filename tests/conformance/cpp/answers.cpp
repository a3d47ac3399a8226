#include "answers.h"

namespace camdirector::client {
namespace {

template <typename Enum>
const char* Word(Enum value, std::initializer_list<const char*> words) {
  return std::data(words)[static_cast<size_t>(value)];
}

Json Of(const Vec3& v) { return {v.x, v.y, v.z}; }
Json Of(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

Json Of(const Frame& frame) {
  Json json{{"feed", frame.feed},
            {"tick", frame.tick},
            {"epoch", frame.epoch},
            {"time_us", frame.time.count()},
            {"cut", frame.cut},
            {"state", Word(frame.state, {"live", "paused", "stale"})},
            {"camera", frame.camera},
            {"position", Of(frame.pose.position)},
            {"rotation", Of(frame.pose.rotation)},
            {"fov", frame.pose.lens.fov},
            {"aspect", frame.pose.lens.aspect},
            {"subject", std::to_string(frame.subject)}};
  if (frame.control != Control::kNone)
    json["control"] = Word(frame.control, {"", "rules", "director", "taken", "held"});
  if (frame.replay) json["replay_time_us"] = frame.replay->time.count();
  return json;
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
  Json json{
      {"state", Word(status.state, {"connecting", "connected", "reconnecting", "ended", "failed"})},
      {"reason", status.reason},
      {"replies", Json::array()}};
  if (status.code != Code::kNone) {
    json["code"] =
        Word(status.code, {"", "malformed", "invalid", "not_found", "forbidden", "limit",
                           "wrong_version", "no_session", "session_ended", "replaced", "too_slow",
                           "timed_out", "shutting_down", "internal", "unauthorized", "busy"});
  }
  if (status.round_trip)
    json["round_trip_ms"] = std::chrono::duration<double, std::milli>(*status.round_trip).count();
  for (const Reply& reply : replies) {
    json["replies"].push_back({{"kind", Word(reply.kind, {"done", "error", "warning"})},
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
  if (spectator.level()) json["level"] = Of(*spectator.level());
  return json;
}

Json SampleAnswer(const Spectator& spectator, const std::optional<Sampled>& sample) {
  if (!sample) return Json::object();
  Json json = Of(*sample);
  json["method"] = Word(sample->method, {"interpolated", "extrapolated", "held"});
  json["margin_us"] = sample->margin.count();
  json["exact_tick"] = sample->exact_tick;
  json["entities"] = Json::array();
  for (const Entity& entity : spectator.Entities(*sample)) {
    json["entities"].push_back({{"id", std::to_string(entity.id)},
                                {"name", entity.info->name},
                                {"position", Of(entity.position)},
                                {"rotation", Of(entity.rotation)}});
  }
  return json;
}

}  // namespace camdirector::client
