#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/limits.h"

namespace camdirector {

// Reads the configs and cameras that clients send as TOML text. `Vet` uses it for commands,
// joining.cpp for a publisher's hello, and `Watcher` for private cameras.

/// The message's config, whether it came as TOML or as a message, with every default filled in.
/// Throws `Refusal`.
v1::SessionConfig ConfigOf(const v1::SetConfig& message, const Limits& limits);

/// Reads one camera's keys, and fills in no defaults. Throws `Refusal`.
v1::CameraConfig CameraFromToml(const std::string& toml);

/// Replaces TOML text in a command with what it stands for, so that a session never sees text.
void ExpandToml(v1::ClientMessage& message, const Limits& limits);

}  // namespace camdirector
