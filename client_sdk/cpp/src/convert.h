#pragma once

// Between the SDK's plain types and the schema's messages.

#include "camdirector/connection.h"
#include "camdirector/spectator.h"
#include "camdirector/v1/server.pb.h"

namespace camdirector::client {

void Fill(v1::Vec3& message, const Vec3& value);
void Fill(v1::Targets& message, const Targets& targets);

Vec3 FromMessage(const v1::Vec3& message);
Plan FromMessage(const v1::Plan& message);
Event FromMessage(const v1::Event& message);
EntityInfo FromMessage(const v1::Spawn& message);
Frame FromMessage(const v1::Frame& message, Axes axes);

/// Empty for a message that is not a reply.
std::optional<Reply> ReplyIn(const v1::ServerMessage& message);

// The camera commands that publishers and watchers share.
v1::ClientMessage PutCameraMessage(const std::string& toml);
v1::ClientMessage RemoveCameraMessage(const std::string& camera);
v1::ClientMessage RetargetMessage(const std::string& camera, const Targets& targets);
v1::ClientMessage SnapMessage(const std::string& camera);

/// Games' text is not always UTF-8, and Protobuf refuses a whole message for one bad byte.
std::string ValidText(const std::string& text);

}  // namespace camdirector::client
