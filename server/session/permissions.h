#pragma once

#include <string>

#include "camdirector/v1/client.pb.h"

namespace camdirector {

/// Refuses a message that a role may not send. A kind that is not listed is refused to all.
void CheckPermission(v1::Role role, const v1::ClientMessage& message);

/// Publishers and peers.
inline bool Streams(v1::Role role) { return role == v1::ROLE_PUBLISHER || role == v1::ROLE_PEER; }

/// Such as "publisher".
std::string NameOf(v1::Role role);

/// What it sends may go into the session's log.
inline bool IsParticipant(v1::Role role) { return Streams(role) || role == v1::ROLE_OPERATOR; }

}  // namespace camdirector
