#include "net/http_api.h"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include "host/rooms/status.h"
#include "net/api_command.h"
#include "net/api_views.h"
#include "net/server_context.h"
#include "session/encode.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

using Message = v1::ClientMessage;

/// The field of the command that is posted to a route. Null if there is none.
const google::protobuf::FieldDescriptor* CommandAt(std::string_view route) {
  const auto& body = *Message::descriptor()->FindOneofByName("body");
  for (int i = 0; i < body.field_count() && !route.empty(); ++i) {
    if (body.field(i)->options().GetExtension(v1::message_kind).route() == route)
      return body.field(i);
  }
  return nullptr;
}

Refusal NoRoute(const HttpRequest& request) {
  return {v1::CODE_NOT_FOUND, "the API has no {}; start from /v1/sessions", Quoted(request.path)};
}

/// Answers once every session has, each on its own thread.
void List(const Registry::Rooms& sessions, v1::Role role, const Respond& respond) {
  struct Gathering {
    std::mutex mutex;
    size_t missing = 0;
    v1::SessionList list;
  };
  const auto gathering = std::make_shared<Gathering>();
  gathering->missing = sessions.size();
  if (sessions.empty()) respond(JsonReply(v1::SessionList()));
  for (const auto& session : sessions) {
    session->Describe(
        role, [gathering, respond](v1::SessionStatus* status, const auto& /*trouble*/) {
          const std::lock_guard lock(gathering->mutex);
          if (status != nullptr) {
            status->clear_cameras();
            status->clear_config();
            status->clear_amendments();
            status->clear_warnings();
            gathering->list.add_sessions()->Swap(status);
          }
          if (--gathering->missing > 0) return;
          auto& listed = *gathering->list.mutable_sessions();
          std::sort(listed.pointer_begin(), listed.pointer_end(),
                    [](const auto* a, const auto* b) { return a->name() < b->name(); });
          respond(JsonReply(gathering->list));
        });
  }
}

void List(const Grant& grant, Registry& registry, const Respond& respond) {
  CheckMayRead(grant);
  if (const std::string trouble = registry.hosting().Trouble(); !trouble.empty())
    throw Refusal(v1::CODE_BUSY, "{}", trouble);
  if (grant.session == kEverySession) {
    registry.OpenAll([role = grant.role, respond](const auto& all) { List(all, role, respond); });
  } else {
    List({registry.Open(grant.session)}, grant.role, respond);
  }
}

void Show(const ApiView& view, const Grant& grant, const std::string& name, Registry& registry,
          const Respond& respond) {
  CheckMayRead(grant);
  if (view.needs_config && !MayReadConfig(grant.role)) {
    throw Refusal(v1::CODE_FORBIDDEN, "the role {} may not read the config", EnumName(grant.role));
  }
  const auto told = [view, name, respond](v1::SessionStatus* status,
                                          const std::optional<Refusal>& trouble) {
    const Refusal absent(v1::CODE_NO_SESSION, "there is no session {}", Quoted(name));
    respond(status != nullptr ? view.show(*status) : ApiError(trouble.value_or(absent)));
  };
  registry.Open(name)->Describe(grant.role, told, view.needs_past);
}

void Order(Message command, const Grant& grant, const std::string& name, Registry& registry,
           const Respond& respond) {
  if (grant.role != v1::ROLE_OPERATOR) {
    CheckPermission(grant.role, command);  // which has the plainer cause, if there is one
    throw Refusal(v1::CODE_FORBIDDEN, "a command over HTTP needs an operator's token");
  }
  RunCommand(registry.Open(name), name, std::move(command),
             [respond](const v1::ServerMessage& answer) {
               if (answer.has_done()) {
                 respond(JsonReply(answer.done()));
               } else if (answer.has_error()) {
                 respond(JsonReply(answer.error(), HttpStatusOf(answer.error().code())));
               } else {
                 respond(ApiError({answer.close().code(), "{}", answer.close().message()}));
               }
             });
}

void ReadBody(const HttpRequest& request, google::protobuf::Message& message) {
  if (request.body.find_first_not_of(" \t\r\n") != std::string_view::npos)
    FromJson(request.body, message);
}

/// The settings that a JSON object names, null or not. Lists and targets count as one each.
void AddKeysIn(const nlohmann::json& object, const google::protobuf::Descriptor& table,
               const std::string& prefix, v1::PatchCamera& patch) {
  for (const auto& [name, value] : object.items()) {
    const auto* field = table.FindFieldByName(name);
    if (field == nullptr) field = table.FindFieldByCamelcaseName(name);
    const auto* below = field != nullptr ? field->message_type() : nullptr;
    const std::string key = prefix + (field != nullptr ? field->name() : name);
    if (value.is_object() && !value.empty() && below != nullptr &&
        below != v1::Targets::descriptor()) {
      AddKeysIn(value, *below, key + ".", patch);
    } else {
      patch.add_keys(key);
    }
  }
}

/// `?role=` lowers the role, as for a spectators' page on a server that asks for no token.
Grant Lowered(Grant grant, std::string_view query) {
  std::vector<std::string> items;
  boost::split(items, query, [](char c) { return c == '&'; });
  for (const std::string& item : items) {
    if (!item.starts_with("role=")) continue;
    if (item != "role=crew" && item != "role=spectator")
      throw Refusal(v1::CODE_INVALID, "role can be crew or spectator, not {}",
                    Quoted(item.substr(5)));
    if (grant.role == v1::ROLE_PEER || grant.role == v1::ROLE_SPECTATOR) continue;
    grant.role = item == "role=crew" ? v1::ROLE_CREW : v1::ROLE_SPECTATOR;
  }
  return grant;
}

Message CameraCommand(const HttpRequest& request, const std::string& camera) {
  Message command;
  if (request.method == "DELETE") {
    command.mutable_remove_camera()->set_camera(camera);
    return command;
  }
  const bool patches = request.method == "PATCH";
  v1::CameraConfig& config = patches ? *command.mutable_patch_camera()->mutable_values()
                                     : *command.mutable_put_camera()->mutable_camera();
  ReadBody(request, config);
  if (!config.name().empty() && config.name() != camera) {
    throw Refusal(v1::CODE_INVALID, "the path names the camera {}, but the body {}", Quoted(camera),
                  Quoted(config.name()));
  }
  config.set_name(camera);
  if (!patches) return command;
  const auto body = nlohmann::json::parse(request.body, nullptr, /*allow_exceptions=*/false);
  if (!body.is_object())
    throw Refusal(v1::CODE_INVALID, "a PATCH needs a JSON object with the settings to change");
  command.mutable_patch_camera()->set_camera(camera);
  AddKeysIn(body, *v1::CameraConfig::descriptor(), "", *command.mutable_patch_camera());
  return command;
}

}  // namespace

void ServeApi(const HttpRequest& request, ServerContext& context, const Respond& respond) {
  const Grant grant = Lowered(context.gate().GrantOf(request.authorization), request.query);
  std::vector<std::string> parts;  // "v1", "sessions", and then a session's name
  const auto is_slash = [](char c) { return c == '/'; };
  boost::split(parts, boost::trim_copy_if(std::string(request.path), is_slash), is_slash);
  if (parts.size() < 2 || parts.size() > 5 || parts[1] != "sessions") throw NoRoute(request);
  if (parts.size() == 2) {
    request.reads() ? List(grant, context.registry(), respond)
                    : respond(WrongMethod(request, "GET"));
    return;
  }
  const std::string& session = parts[2];
  CheckName("session", session);
  CheckCovers(grant, session);
  const std::string_view part = parts.size() > 3 ? std::string_view(parts[3]) : "";
  const auto* command = CommandAt(part);
  if (parts.size() == 5) {
    if (part != "cameras") throw NoRoute(request);
    CheckName("camera", parts[4]);
    if (request.reads()) {
      Show(CameraView(parts[4]), grant, session, context.registry(), respond);
    } else if (request.method != "PUT" && request.method != "PATCH" && request.method != "DELETE") {
      respond(WrongMethod(request, "GET, PUT, DELETE, PATCH"));
    } else {
      Order(CameraCommand(request, parts[4]), grant, session, context.registry(), respond);
    }
  } else if (const std::optional<ApiView> view = FindView(part)) {
    request.reads() ? Show(*view, grant, session, context.registry(), respond)
                    : respond(WrongMethod(request, "GET"));
  } else if (command == nullptr) {
    throw NoRoute(request);
  } else if (request.method != "POST") {
    respond(WrongMethod(request, "POST"));
  } else {
    Message message;
    ReadBody(request, *Message::GetReflection()->MutableMessage(&message, command));
    Order(std::move(message), grant, session, context.registry(), respond);
  }
}

HttpReply WrongMethod(const HttpRequest& request, const std::string& allowed) {
  HttpReply reply = ApiError({v1::CODE_INVALID, "{} takes {}", Quoted(request.path), allowed});
  reply.status = 405;
  reply.headers = {{"Allow", allowed}};
  return reply;
}

void CheckMayRead(const Grant& grant) {
  if (grant.role == v1::ROLE_PEER) throw Refusal(v1::CODE_FORBIDDEN, "the role peer may not watch");
}

unsigned HttpStatusOf(v1::Code code) {
  switch (code) {
    case v1::CODE_UNAUTHORIZED:
      return 401;
    case v1::CODE_FORBIDDEN:
      return 403;
    case v1::CODE_NOT_FOUND:
    case v1::CODE_NO_SESSION:
    case v1::CODE_SESSION_ENDED:
      return 404;
    case v1::CODE_CONFLICT:
      return 409;
    case v1::CODE_INTERNAL:
      return 500;
    case v1::CODE_BUSY:
    case v1::CODE_SHUTTING_DOWN:
      return 503;
    default:
      return 400;
  }
}

HttpReply ApiError(const Refusal& refusal) {
  return JsonReply(ErrorMessage(0, refusal).error(), HttpStatusOf(refusal.code()));
}

}  // namespace camdirector
