#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/limits.h"

namespace camdirector {

// The checks that `Connection` makes on a client's first message, and on each message's size.

/// Refuses a first message that is not a usable `Hello`.
void CheckHello(const v1::ClientMessage& message, const Limits& limits);

/// Refuses a message that is too long for a role, which is unspecified before hello.
void CheckSize(size_t message_bytes, v1::Role role, const Limits& limits);

}  // namespace camdirector
