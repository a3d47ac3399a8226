#include "host/rooms/local_room.h"

#include "host/recording/unfinished.h"
#include "session/message_kinds.h"

namespace camdirector {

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
  if (!brings_game_time) return taken();
  held_back_.push_back(std::move(taken));
}

void LocalRoom::Leave(const Client* client, WallTime now) {
  host_.Leave(client, now);
  audiences_.Leave(client);
}

void LocalRoom::Describe(v1::Role role, Told told, WallTime /*now*/) {
  std::optional<v1::SessionStatus> status = host_.Describe(role, audiences_.size(), false);
  told(status ? &*status : nullptr, std::nullopt);
}

void LocalRoom::Recall(v1::Role role, Told told, WallTime /*now*/) {
  std::optional<v1::SessionStatus> status = host_.Describe(role, audiences_.size(), true);
  told(status ? &*status : nullptr, std::nullopt);
}

void LocalRoom::TakeUp(const Unfinished& unfinished, WallTime now) {
  RestoredSession restored = RestoreFrom(unfinished, options_, usage_, now);
  if (!restored.live) return;
  usage_.metrics.Add(Metrics::kTakeovers);
  // Restoring takes a while, and the waits for senders and watchers start after it.
  host_.TakeUp(std::move(restored), unfinished.standing, std::max(now, WallClock::now()));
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
  if (reason.code() == v1::CODE_SHUTTING_DOWN) host_.Suspend(WallClock::now());
  host_.Clear(reason);
  for (const Tier tier : kTiers) audiences_.audience(tier).Dismiss(reason);
}

std::unique_ptr<Room> Hosting::NewRoom(const std::string& name, const HostOptions& options,
                                       Usage& usage, PostToRoom /*post*/) {
  return std::make_unique<LocalRoom>(name, options, usage);
}

}  // namespace camdirector
