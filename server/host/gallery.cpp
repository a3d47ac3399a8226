#include "host/gallery.h"

#include "host/reception.h"

namespace camdirector {

void Gallery::Join(const std::shared_ptr<Client>& client, const v1::Hello& hello) {
  audiences_[TierOf(hello.role())].Add(client, hello);
  v1::ServerMessage welcome;
  welcome.mutable_welcome()->set_version(kProtocolVersion);
  welcome.mutable_welcome()->set_axes(hello.axes());
  client->Queue(welcome);
  client->Flush();
}

Watcher* Gallery::Find(const Client* client) {
  Watcher* spectator = audiences_[Tier::kPublic].Find(client);
  return spectator != nullptr ? spectator : audiences_[Tier::kCrew].Find(client);
}

void Gallery::Receive(Watcher& watcher, std::vector<v1::ClientMessage> messages,
                      const Forward& forward) {
  Client& client = watcher.client();
  if (client.outbox().closing()) return;
  Acknowledge(client, TakeEach(client, std::move(messages), [&](v1::ClientMessage message) {
                if (!Vet(message, watcher.role(), client, limits_)) return;
                if (watcher.Handles(message)) {
                  watcher.Request(std::move(message), audiences_[TierOf(watcher.role())].budget());
                } else {
                  forward(std::move(message));
                }
              }));
}

void Gallery::Leave(const Client* client) {
  for (const Tier tier : kTiers) audiences_[tier].Remove(client);
}

bool Gallery::BackedUp(WallTime now) const {
  return audiences_[Tier::kCrew].BackedUp(now) || audiences_[Tier::kPublic].BackedUp(now);
}

}  // namespace camdirector
