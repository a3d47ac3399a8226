#include "host/rooms/local_room.h"

#include "session/message_kinds.h"

namespace camdirector {
namespace {

class LocalHosting final : public Hosting {
 public:
  LocalHosting(const HostOptions& options, Usage& usage) : options_(options), usage_(usage) {}

  std::unique_ptr<Room> NewRoom(const std::string& name, PostToRoom /*post*/) override {
    return std::make_unique<LocalRoom>(name, options_, usage_);
  }
  void ListElsewhere(Names listed) override { listed({}); }
  std::string Trouble() const override { return ""; }
  void Stop() override {}

 private:
  const HostOptions& options_;
  Usage& usage_;
};

}  // namespace

void LocalRoom::Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) {
  if (!Streams(hello.role())) audiences_.Join(client, hello);
  if (IsParticipant(hello.role())) host_.Join(client, hello, now);
}

void LocalRoom::Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
                        WallTime now) {
  const bool brings_game_time = std::ranges::any_of(messages, &v1::ClientMessage::has_snapshot);
  if (Watcher* watcher = audiences_.Find(&client)) {
    audiences_.Receive(*watcher, std::move(messages), [&](v1::ClientMessage command) {
      host_.Command(&client, std::move(command), now);
    });
  } else {
    host_.Receive(client, std::move(messages), now);
  }
  if (brings_game_time) {
    held_back_.push_back(std::move(taken));
  } else {
    taken();
  }
}

void LocalRoom::Leave(const Client* client, WallTime now) {
  host_.Leave(client, now);
  audiences_.Leave(client);
}

void LocalRoom::Describe(v1::Role role, Told told, WallTime /*now*/) {
  std::optional<v1::SessionStatus> status = host_.Describe(role, audiences_.size());
  told(status ? &*status : nullptr, std::nullopt);
}

WallTime LocalRoom::Run(WallTime now) {
  const WallTime wake = host_.Run(now);
  audiences_.set_session_load(host_.load());
  if (host_.backed_up()) return wake;
  for (const Taken& taken : held_back_) taken();
  held_back_.clear();
  return wake;
}

void LocalRoom::Clear(const Refusal& reason) {
  host_.Clear(reason);
  for (const Tier tier : kTiers) audiences_.audience(tier).Dismiss(reason);
}

std::unique_ptr<Hosting> HostLocally(const HostOptions& options, Usage& usage) {
  return std::make_unique<LocalHosting>(options, usage);
}

}  // namespace camdirector
