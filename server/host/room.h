#pragma once

#include <unordered_map>

#include "camdirector/v1/api.pb.h"
#include "host/audience.h"
#include "host/live_session.h"
#include "host/public_delay.h"

namespace camdirector {

/// Everything under one session name: the session, if there is one yet, and all who wait for it or
/// watch it. It lives on one thread, and its caller supplies the time.
class Room {
 public:
  Room(std::string name, const HostOptions& options, Usage& usage)
      : name_(std::move(name)), options_(options), usage_(usage) {}

  void Join(const std::shared_ptr<Client>& client, v1::Hello hello);
  void Receive(Client& client, std::vector<v1::ClientMessage> messages, WallTime now);
  void Leave(const Client* client, WallTime now);

  /// Airs what is due, and returns when to call again if nothing else happens first.
  WallTime Run(WallTime now);

  /// Empty if there is no session, as far as the role may know.
  std::optional<v1::SessionStatus> Describe(v1::Role role) const;

  /// Drops the session, and sends everyone away.
  void Clear(const Refusal& reason);

  /// An unpaced session is waiting for a reader, so its publisher should wait too.
  bool backed_up() const { return backed_up_; }

  /// How many ticks the last `Run` ran.
  int ticks_run() const { return ticks_run_; }

 private:
  struct Member {
    std::shared_ptr<Client> client;
    v1::Hello hello;
  };

  void Take(const Member& member, v1::ClientMessage message, WallTime now);
  void SeatOperators();
  void RunSession(WallTime now, WallTime& wake);
  void RunPublicDelay(WallTime now);
  Audience& AudienceOf(v1::Role role) { return role == v1::ROLE_SPECTATOR ? public_ : crew_; }

  std::string name_;
  const HostOptions& options_;
  Usage& usage_;
  std::unordered_map<const Client*, Member> members_;
  std::unique_ptr<LiveSession> live_;
  Audience crew_;  // with the operators
  PublicDelay public_delay_;
  Audience public_;
  std::optional<TickOutput> last_public_;
  int ticks_run_ = 0;
  bool backed_up_ = false;
};

}  // namespace camdirector
