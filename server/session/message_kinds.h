#pragma once

#include <functional>
#include <optional>

#include "camdirector/v1/client.pb.h"
#include "session/enum_name.h"

namespace camdirector {

// What the schema says of each kind of client message, and of the roles that send them. Every part
// of the server that treats kinds differently asks here.

/// The kind of a message. That of an empty or unknown message has no roles and no scope.
const v1::MessageKind& KindOf(const v1::ClientMessage& message);

/// The name of a message's body, as in the schema.
std::string_view NameOfKind(const v1::ClientMessage& message);

/// Whether the message gets a `done` when it takes effect.
inline bool IsAnswered(const v1::ClientMessage& message) {
  return !KindOf(message).streamed() && !message.set_level().more();
}

/// Refuses a message that a role may not send, or may not send with `at_time_us`.
void CheckPermission(v1::Role role, const v1::ClientMessage& message);

/// Replaces each game time in a message's body. Where `change` gives none, an optional time is left
/// out. Its second argument says whether the time is optional.
void ChangeTimes(v1::ClientMessage& message,
                 const std::function<std::optional<int64_t>(int64_t, bool)>& change);

/// Refuses a message that a handler has no case for. Call it from the handler's last branch.
[[noreturn]] void ThrowUnhandled(const v1::ClientMessage& message);

/// Whether a role streams the game's state, as publishers and peers do.
inline bool Streams(v1::Role role) { return role == v1::ROLE_PUBLISHER || role == v1::ROLE_PEER; }

/// Whether what a role sends may go into the session's log.
inline bool IsParticipant(v1::Role role) { return Streams(role) || role == v1::ROLE_OPERATOR; }

}  // namespace camdirector
