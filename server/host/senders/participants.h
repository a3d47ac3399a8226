#pragma once

#include <list>

#include "host/clients/client.h"
#include "host/senders/own_clock.h"
#include "host/ticks/live_session.h"
#include "session/message_kinds.h"

namespace camdirector {

// The publishers, peers and operators of one room. `SessionHost` keeps the list, joining.cpp adds
// senders to it, and a `Restorer` finds those who may return.

/// A publisher, peer or operator, as a server knows it across reconnects.
struct Participant {
  SenderId id = 0;  // 0 for an operator who waits for a session to start
  v1::Role role = v1::ROLE_UNSPECIFIED;
  v1::Axes axes = v1::AXES_UNSPECIFIED;  // as asked for
  std::string name;
  uint64_t instance = 0;
  uint64_t sequence = 0;           // of the last message taken
  uint32_t attempt = 0;            // as in its last hello
  std::shared_ptr<Client> client;  // null while it is away
  WallTime expires = kNever;       // while it is away
  std::optional<OwnClock> own_clock;

  /// Whether it can be recognised on a new connection, which takes a name or an instance.
  bool MayReturn() const { return Streams(role) && (!name.empty() || instance != 0); }

  /// False for a message that has been taken before, on an earlier connection.
  bool IsNew(uint64_t number) {
    return number == 0 || std::exchange(sequence, std::max(sequence, number)) < number;
  }
};

/// How long senders have to find a session that has moved or restarted. That takes them a few
/// seconds, however short its `reconnect_grace` (in s) is.
inline Seconds GraceAfterMove(double reconnect_grace) {
  return std::max(Seconds(reconnect_grace), Seconds(5));
}

/// Writes what the next server needs to know a publisher or peer again. A recording and a cluster
/// each have a message for that.
template <typename Ticket>
void WriteTicket(const Participant& sender, Ticket& ticket) {
  ticket.set_sender(sender.id);
  ticket.set_name(sender.name);
  ticket.set_instance(sender.instance);
  ticket.set_sequence(sender.sequence);
  if (sender.own_clock) ticket.set_clock_offset_us(sender.own_clock->offset().count());
}

template <typename Ticket>
Participant ParticipantOf(const Ticket& ticket, const Session& session) {
  Participant sender{.id = ticket.sender(),
                     .name = ticket.name(),
                     .instance = ticket.instance(),
                     .sequence = ticket.sequence()};
  if (ticket.has_clock_offset_us())
    sender.own_clock.emplace(Micros(ticket.clock_offset_us()), session.timeline().newest_run());
  return sender;
}

/// The one list of a room's participants, connected or away. It logs their leaving, ends their
/// grace, and brings them the session's answers. `SessionHost` owns it.
class Participants {
 public:
  Participants(std::string session_name, const Limits& limits)
      : session_name_(std::move(session_name)), limits_(limits) {}

  Participant& Add(Participant participant) { return all_.emplace_back(std::move(participant)); }
  std::list<Participant>& all() { return all_; }
  const std::list<Participant>& all() const { return all_; }

  // Each returns null if no participant matches.
  Participant* Find(const Client* client);
  Participant* FindReturning(const v1::Hello& hello);

  /// Handles the loss of a participant's connection. `live` is null if there is no session.
  void Disconnect(const Client* client, LiveSession* live, WallTime now);

  /// Drops those who have been away for too long, and all senders of a game that is idle. Lowers
  /// `wake` to when that is next due.
  void Expire(LiveSession& live, WallTime now, WallTime& wake);

  /// Restarts the idle timer. Call it when the game sends something other than a ping.
  void NoteActivity() { idle_since_.reset(); }

  /// Closes and drops the publishers and peers, if the game has ended.
  void DismissIfEnded(LiveSession& live);

  void Tell(const Notice& notice);

 private:
  void Leave(SenderId id, bool may_return, LiveSession& live);

  std::string session_name_;
  const Limits& limits_;
  std::list<Participant> all_;
  std::optional<WallTime> idle_since_;  // empty if the game has spoken since the last `Expire`
};

}  // namespace camdirector
