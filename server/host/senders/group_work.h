#pragma once

#include "session/session.h"

namespace camdirector {

/// Refuses a `set_config` or `put_camera` after which the session's groups could never frame the
/// entities that it has in real time. One that makes their work no larger always passes.
void CheckGroupWork(const v1::ClientMessage& command, const Session& session, const Limits& limits);

}  // namespace camdirector
