#include "session/message_kinds.h"

#include "session/refusal.h"

namespace camdirector {
namespace {

const google::protobuf::FieldDescriptor* BodyFieldOf(const v1::ClientMessage& message) {
  return v1::ClientMessage::descriptor()->FindFieldByNumber(message.body_case());
}

}  // namespace

const v1::MessageKind& KindOf(const v1::ClientMessage& message) {
  static const auto by_number = [] {
    std::vector<const v1::MessageKind*> kinds;
    const auto& body = *v1::ClientMessage::descriptor()->FindOneofByName("body");
    for (int i = 0; i < body.field_count(); ++i) {
      const size_t number = body.field(i)->number();
      kinds.resize(std::max(kinds.size(), number + 1), &v1::MessageKind::default_instance());
      kinds[number] = &body.field(i)->options().GetExtension(v1::message_kind);
    }
    return kinds;
  }();
  return *by_number[message.body_case()];
}

std::string_view NameOfKind(const v1::ClientMessage& message) {
  const auto* field = BodyFieldOf(message);
  return field != nullptr ? std::string_view(field->name()) : "an empty or unknown message";
}

void CheckPermission(v1::Role role, const v1::ClientMessage& message) {
  const v1::MessageKind& kind = KindOf(message);
  if (kind.from().empty())
    throw Refusal(v1::CODE_MALFORMED, "the message is empty, or of a kind this server lacks");
  if (message.has_hello()) throw Refusal(v1::CODE_MALFORMED, "hello is sent only once");
  if (std::ranges::count(kind.from(), role) == 0)
    throw Refusal(v1::CODE_FORBIDDEN, "the role {} may not send {}", EnumName(role),
                  NameOfKind(message));
  if (message.has_at_time_us() && kind.scope() != v1::SCOPE_CONNECTION &&
      (role != v1::ROLE_PUBLISHER || !kind.timed()))
    throw Refusal(v1::CODE_INVALID, "only a publisher's camera commands take at_time_us");
}

void ChangeTimes(v1::ClientMessage& message,
                 const std::function<std::optional<int64_t>(int64_t, bool)>& change) {
  auto& body = *v1::ClientMessage::GetReflection()->MutableMessage(&message, BodyFieldOf(message));
  const auto& reflection = *body.GetReflection();
  for (int i = 0; i < body.GetDescriptor()->field_count(); ++i) {
    const auto* field = body.GetDescriptor()->field(i);
    if (!field->options().GetExtension(v1::game_time)) continue;
    if (field->has_presence() && !reflection.HasField(body, field)) continue;
    const auto time = change(reflection.GetInt64(body, field), field->has_presence());
    time ? reflection.SetInt64(&body, field, *time) : reflection.ClearField(&body, field);
  }
}

void ThrowUnhandled(const v1::ClientMessage& message) {
  throw Refusal(v1::CODE_MALFORMED, "nothing here handles {}", NameOfKind(message));
}

}  // namespace camdirector
