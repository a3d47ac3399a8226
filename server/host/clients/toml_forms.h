#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/limits.h"

namespace camdirector {

/// The complete config in either form. Throws `Refusal`.
v1::SessionConfig ConfigOf(const v1::SetConfig& message, const Limits& limits);

/// The keys of one camera, as given. Throws `Refusal`.
v1::CameraConfig CameraFromToml(const std::string& toml);

/// Replaces TOML text in a command with what it stands for, so that a session never sees text.
void ExpandToml(v1::ClientMessage& message, const Limits& limits);

}  // namespace camdirector
