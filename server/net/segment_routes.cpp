#include "net/segment_routes.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>

#include "net/api_views.h"
#include "net/http_api.h"
#include "net/server_context.h"
#include "session/encode.h"

namespace camdirector {
namespace {

constexpr const char* kForEver = "public, immutable, max-age=86400";

/// Even "not yet" and "no such segment" are cached, or a crowd's requests would all come through.
constexpr const char* kForAMoment = "public, max-age=1";

std::vector<std::string> SplitAt(std::string_view text, char mark) {
  std::vector<std::string> parts;
  boost::split(parts, text, [mark](char c) { return c == mark; });
  return parts;
}

bool IsListRoute(const std::vector<std::string>& parts) {
  return parts.size() == 7 && parts[1] == "v1" && parts[2] == "sessions" && parts[4] == "feeds" &&
         parts[6] == "segments";
}

bool SwitchOf(const std::string& name, const std::string& value) {
  if (value == "1" || value == "true") return true;
  if (value == "0" || value == "false") return false;
  throw Refusal(v1::CODE_INVALID, "{} can be 1 or 0, not {}", name, Quoted(value));
}

void ReadOption(const std::string& item, SeriesOrder& order) {
  const std::string name = item.substr(0, item.find('='));
  const std::string value = item.substr(std::min(name.size() + 1, item.size()));
  if (name == "entities") return order.subscribe.set_entities(SwitchOf(name, value));
  if (name == "events") return order.subscribe.set_events(SwitchOf(name, value));
  if (name == "level") return order.subscribe.set_level(SwitchOf(name, value));
  if (name == "game_data") return order.subscribe.set_game_data(SwitchOf(name, value));
  if (name == "axes" && v1::Axes_Parse("AXES_" + boost::to_upper_copy(value), &order.axes)) return;
  if (item.empty() || item == "format=protobuf" || item == "format=json") return;
  throw Refusal(v1::CODE_INVALID,
                "{} is not an option of segments; use entities=1, events=1, level=1, game_data=1, "
                "format=protobuf, or axes= with a name such as godot",
                Quoted(item));
}

HttpReply ListReply(const SegmentAnswer& answer, bool in_protobuf) {
  const auto reply_with = [&](const google::protobuf::Message& message, unsigned status) {
    return in_protobuf ? HttpReply{status, message.SerializeAsString(), "application/protobuf"}
                       : JsonReply(message, status);
  };
  HttpReply reply = answer.refusal ? reply_with(ErrorMessage(0, *answer.refusal).error(),
                                                HttpStatusOf(answer.refusal->code()))
                                   : reply_with(answer.list.value_or(v1::SegmentList()), 200);
  // The paths are the secret, so a cache must keep each token's list apart.
  if (answer.list) reply.headers = {{"Cache-Control", kForAMoment}};
  reply.headers.emplace_back("Vary", "Authorization, Origin");
  reply.keeps_alive = true;
  return reply;
}

void ServeList(const HttpRequest& request, ServerContext& context, const Respond& respond) {
  const std::vector<std::string> options = SplitAt(request.query, '&');
  const auto answered = [respond, in_protobuf = std::ranges::count(options, "format=protobuf") >
                                                0](const SegmentAnswer& answer) {
    respond(ListReply(answer, in_protobuf));
  };
  try {
    const std::vector<std::string> parts = SplitAt(request.path, '/');
    const Grant grant = context.gate().GrantOf(request.authorization);
    CheckName("session", parts[3]);
    CheckName("feed", parts[5]);
    CheckCovers(grant, parts[3]);
    CheckMayRead(grant);
    SeriesOrder order{parts[3]};
    order.subscribe.set_feed(parts[5]);
    for (const std::string& option : options) ReadOption(option, order);
    context.segments().List(order, answered);
  } catch (const Refusal& refusal) {
    answered({.refusal = refusal});
  }
}

HttpReply FileReply(const SegmentAnswer& answer) {
  HttpReply reply = answer.refusal ? ApiError(*answer.refusal)
                                   : HttpReply{.status = answer.file ? 200U : 204U,
                                               .content_type = "application/octet-stream",
                                               .shared_body = answer.file};
  // Whoever has the path may read it, so one copy serves pages from every origin.
  reply.headers = {{"Cache-Control", answer.file ? kForEver : kForAMoment},
                   {"Access-Control-Allow-Origin", "*"}};
  reply.keeps_alive = true;
  return reply;
}

}  // namespace

bool IsSegmentRoute(std::string_view path) {
  return path.starts_with(kSegmentFolder) || IsListRoute(SplitAt(path, '/'));
}

void ServeSegments(const HttpRequest& request, ServerContext& context, const Respond& respond) {
  context.usage().metrics.Add(Metrics::kSegmentRequests);
  if (!request.reads()) return respond(WrongMethod(request, "GET"));
  if (!request.path.starts_with(kSegmentFolder)) return ServeList(request, context, respond);
  context.segments().Read(std::string(request.path),
                          [respond](const SegmentAnswer& answer) { respond(FileReply(answer)); });
}

}  // namespace camdirector
