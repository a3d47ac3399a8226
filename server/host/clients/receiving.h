#pragma once

#include <functional>

#include "host/clients/client.h"
#include "session/limits.h"

namespace camdirector {

/// Hands each message to `take`, and answers those that it refuses. Returns the last number.
uint64_t TakeEach(Client& client, std::vector<v1::ClientMessage> messages,
                  const std::function<void(v1::ClientMessage)>& take);

/// Says that all through a number have been received, unless it is 0, and flushes.
void Acknowledge(Client& client, uint64_t sequence);

/// Refuses what a role may not send, and turns TOML into messages. Answers a ping, and then returns
/// false.
bool Vet(v1::ClientMessage& message, v1::Role role, Client& client, const Limits& limits);

void Pong(Client& client);

Refusal NoSession(const std::string& name);

}  // namespace camdirector
