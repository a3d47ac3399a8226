#pragma once

#include <map>

#include "host/client.h"
#include "host/host_options.h"
#include "host/own_clock.h"
#include "host/pacer.h"
#include "host/recorder.h"
#include "host/usage.h"

namespace camdirector {

/// A session in real time: turns connections and arrival times into its log. It knows each sender
/// across reconnects, and reads no clock of its own.
class LiveSession {
 public:
  /// `hello` is the first publisher's, who must then be admitted. Throws `Refusal`.
  LiveSession(std::string name, const v1::Hello& hello, const HostOptions& options, Usage& usage);

  /// Welcomes a publisher or peer, or seats an operator. Throws `Refusal`.
  void Admit(const std::shared_ptr<Client>& client, const v1::Hello& hello);
  bool Seats(const Client* client) const { return seated_.contains(client); }

  /// Whether a seated client's message has not been taken before.
  bool IsNew(const Client* client, uint64_t sequence);

  /// From a seated client. Throws `Refusal`.
  void Receive(const Client* client, v1::ClientMessage message, WallTime now);
  void Disconnect(const Client* client, WallTime now);

  /// Runs the next tick if it is due. Otherwise lowers `wake` to when one may be.
  std::optional<TickOutput> Tick(WallTime now, WallTime& wake);

  /// Closes the connections of publishers and peers once the game has ended.
  void DismissIfEnded();

  /// The last tick has been run, unless a publisher reopens the session.
  bool played_out() const { return played_out_; }
  bool unpaced() const;
  const v1::SessionConfig& config() const { return *session_.config(); }
  void ForgetBefore(const TickOutput& oldest) { session_.ForgetBefore(oldest); }

 private:
  struct Seat {
    v1::Role role = v1::ROLE_UNSPECIFIED;
    std::string name;
    uint64_t instance = 0;
    uint64_t sequence = 0;           // the last one taken
    std::shared_ptr<Client> client;  // null while away
    WallTime expires = kNever;
    std::optional<OwnClock> own_clock;
  };

  /// Starts a match, or another after the last has ended.
  void Open(SenderId publisher, v1::Axes axes);
  SenderId FindSeat(const v1::Hello& hello) const;
  void OfferConfig(SenderId id, const v1::SessionConfig& config);
  void CheckPeerTime(SenderId id, const v1::ClientMessage& message, WallTime now) const;
  void CheckRoom(const v1::ClientMessage& message, v1::Role role) const;
  void ExpireSeats(WallTime now, WallTime& wake);
  void Leave(SenderId id, bool may_return);
  std::optional<TickOutput> Log(const v1::LogEntry& entry);
  void Tell(const Notice& notice);

  std::string name_;
  const HostOptions& options_;
  Metrics& metrics_;
  SessionShare share_;
  Session session_;
  std::optional<Recorder> recorder_;
  GameClock clock_;
  Pacer pacer_;
  std::map<SenderId, Seat> seats_;
  std::map<const Client*, SenderId> seated_;
  SenderId last_id_ = 0;
  std::optional<WallTime> idle_since_;  // empty if the game has spoken since the last look
  bool played_out_ = false;
};

}  // namespace camdirector
