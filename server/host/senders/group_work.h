#pragma once

#include "session/session.h"

namespace camdirector {

// Estimates what a command's group cameras would cost, so that `Admission` can refuse too many.

/// Refuses a `set_config` or `put_camera` after which the group cameras could not frame the
/// session's entities in real time. A command that adds no work always passes.
void CheckGroupWork(const v1::ClientMessage& command, const Session& session, const Limits& limits);

}  // namespace camdirector
