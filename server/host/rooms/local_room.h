#pragma once

#include "host/rooms/room.h"
#include "host/ticks/session_host.h"
#include "host/watchers/audiences.h"

namespace camdirector {

/// The room of a single server: it has both the session and all of its watchers. `Hosting::NewRoom`
/// makes one unless a cluster overrides that.
class LocalRoom final : public Room {
 public:
  LocalRoom(std::string name, const HostOptions& options, Usage& usage)
      : options_(options),
        usage_(usage),
        audiences_(options, usage.metrics),
        host_(std::move(name), options, usage, audiences_) {}

  void Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) override;
  void Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
               WallTime now) override;
  void Leave(const Client* client, WallTime now) override;
  void Describe(v1::Role role, Told told, WallTime now) override;
  void Recall(v1::Role role, Told told, WallTime now) override;
  void TakeUp(const Unfinished& unfinished, WallTime now) override;
  WallTime Run(WallTime now) override;
  void Clear(const Refusal& reason) override;
  int ticks_run() const override { return host_.ticks_run(); }

 private:
  const HostOptions& options_;
  Usage& usage_;
  Audiences audiences_;
  SessionHost host_;
  std::vector<Taken> held_back_;
};

}  // namespace camdirector
