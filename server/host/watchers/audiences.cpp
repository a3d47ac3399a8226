#include "host/watchers/audiences.h"

#include "host/clients/receiving.h"

namespace camdirector {

void Audiences::Join(const std::shared_ptr<Client>& client, const v1::Hello& hello) {
  by_tier_[TierOf(hello.role())].Add(client, hello);
  v1::ServerMessage welcome;
  welcome.mutable_welcome()->set_version(kProtocolVersion);
  welcome.mutable_welcome()->set_axes(hello.axes());
  client->Queue(welcome);
  client->Flush();
}

Watcher* Audiences::Find(const Client* client) {
  Watcher* spectator = by_tier_[Tier::kPublic].Find(client);
  return spectator != nullptr ? spectator : by_tier_[Tier::kCrew].Find(client);
}

void Audiences::Receive(Watcher& watcher, std::vector<v1::ClientMessage> messages,
                        const Forward& forward) {
  Client& client = watcher.client();
  if (client.outbox().closing()) return;
  Acknowledge(client, TakeEach(client, std::move(messages), [&](v1::ClientMessage message) {
                if (!Vet(message, watcher.role(), client, limits_)) return;
                if (watcher.Handles(message)) {
                  watcher.Request(std::move(message), by_tier_[TierOf(watcher.role())].budget());
                } else {
                  forward(std::move(message));
                }
              }));
}

void Audiences::Leave(const Client* client) {
  for (const Tier tier : kTiers) by_tier_[tier].Remove(client);
}

bool Audiences::BackedUp(WallTime now) const {
  return by_tier_[Tier::kCrew].BackedUp(now) || by_tier_[Tier::kPublic].BackedUp(now);
}

size_t Audiences::subscriptions() const {
  size_t count = 0;
  for (const Audience& audience : by_tier_)
    audience.ForEachNeed([&](const Need& /*need*/) { ++count; });
  return count;
}

}  // namespace camdirector
