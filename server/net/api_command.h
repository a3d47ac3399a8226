#pragma once

#include <functional>

#include "host/rooms/room_runner.h"

namespace camdirector {

// Lets the HTTP API (`ServeApi`) give a session a command without a lasting connection.

/// Joins a session as an operator, gives it one command, and leaves. `answered` gets the `done`,
/// `error` or `close` that came of it, on any thread.
void RunCommand(const std::shared_ptr<RoomRunner>& session, const std::string& session_name,
                v1::ClientMessage command, std::function<void(const v1::ServerMessage&)> answered);

}  // namespace camdirector
