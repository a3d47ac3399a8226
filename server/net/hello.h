#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/limits.h"

namespace camdirector {

/// Refuses a first message that is not a usable `Hello`.
void CheckHello(const v1::ClientMessage& message, const Limits& limits);

}  // namespace camdirector
