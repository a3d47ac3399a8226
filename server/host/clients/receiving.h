#pragma once

#include <functional>

#include "host/clients/client.h"
#include "session/limits.h"

namespace camdirector {

// The steps of taking a client's messages that are the same for every role. `SessionHost` and
// `Audiences` use them, and a cluster's `Uplink` uses some.

/// Hands each message to `take`, and queues an error for each that it refuses. Returns the highest
/// sequence number among the messages.
uint64_t TakeEach(Client& client, std::vector<v1::ClientMessage> messages,
                  const std::function<void(v1::ClientMessage)>& take);

/// Acknowledges every message up to `sequence`, unless that is 0, and flushes the client.
void Acknowledge(Client& client, uint64_t sequence);

/// Refuses what a role may not send, and turns TOML into messages. Returns false for a ping, which
/// it answers itself.
bool Vet(v1::ClientMessage& message, v1::Role role, Client& client, const Limits& limits);

void Pong(Client& client);

Refusal NoSession(const std::string& name);

}  // namespace camdirector
