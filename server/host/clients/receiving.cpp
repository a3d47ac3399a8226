#include "host/clients/receiving.h"

#include <spdlog/spdlog.h>

#include "host/clients/toml_forms.h"
#include "session/encode.h"
#include "session/message_kinds.h"

namespace camdirector {

uint64_t TakeEach(Client& client, std::vector<v1::ClientMessage> messages,
                  const std::function<void(v1::ClientMessage)>& take) {
  uint64_t last_sequence = 0;
  for (v1::ClientMessage& message : messages) {
    const uint64_t sequence = message.sequence();
    last_sequence = std::max(last_sequence, sequence);
    try {
      take(std::move(message));
    } catch (const Refusal& refusal) {
      spdlog::debug("refused: {}", refusal.what());
      client.Queue(ErrorMessage(sequence, refusal));
    }
  }
  return last_sequence;
}

void Acknowledge(Client& client, uint64_t sequence) {
  if (sequence != 0) {
    v1::ServerMessage ack;
    ack.mutable_ack()->set_sequence(sequence);
    client.Queue(ack);
  }
  client.Flush();
}

bool Vet(v1::ClientMessage& message, v1::Role role, Client& client, const Limits& limits) {
  CheckPermission(role, message);
  if (message.has_ping()) {
    Pong(client);
    return false;
  }
  ExpandToml(message, limits);
  return true;
}

void Pong(Client& client) {
  v1::ServerMessage pong;
  pong.mutable_pong();
  client.Queue(pong);
}

Refusal NoSession(const std::string& name) {
  return {v1::CODE_NO_SESSION, "there is no session {}; a publisher starts it", Quoted(name)};
}

}  // namespace camdirector
