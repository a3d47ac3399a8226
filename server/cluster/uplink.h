#pragma once

#include <deque>
#include <map>
#include <set>

#include "cluster/messages.h"
#include "host/rooms/room.h"

namespace camdirector {

/// A `ClusterRoom`'s end of its link, the ordered channel to the node that owns (runs) the session.
/// Each publisher, peer, operator and request for the session's status has a numbered line on the
/// link. While there is no owner, they wait for one.
class Uplink {
 public:
  using Send = std::function<void(node::Up&)>;

  /// A sender waits for an owner for up to `patience`.
  Uplink(std::string session, uint64_t room, Seconds patience, Send send)
      : session_(std::move(session)), room_(room), patience_(patience), send_(std::move(send)) {}

  void Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now);
  void Deliver(Client& client, std::vector<v1::ClientMessage> messages, Taken taken, WallTime now);
  void Leave(const Client* client);
  void Describe(v1::Role role, bool with_past, Told told, WallTime now);
  void Tell(node::Interest interest);

  /// Starts a new link, to the owner with that term, or with 0 to none. Senders on the old one are
  /// closed, so that they return and send again what was not confirmed.
  void Connect(uint64_t term);

  /// The term of the owner that it is linked to, or 0 if there is none.
  uint64_t term() const { return term_; }

  /// Passes an owner's message to its line. Returns false if the link has broken.
  bool Receive(const node::Down& down);

  /// Tells all who were waiting by `as_of` that there is no session. A publisher waits on to start
  /// one, unless `why_full` gives a reason that this node cannot.
  void AnswerVacant(WallTime as_of, const std::optional<Refusal>& why_full);

  /// Gives up on those who have waited for too long.
  void Expire(WallTime now);

  /// Sends everyone away.
  void Clear(const Refusal& reason);

  bool empty() const { return lines_.empty() && questions_.empty(); }

  /// Whether any client or question waits for an owner.
  bool HasWaiting() const;
  bool HasWaitingPublisher() const;

 private:
  struct LocalClient {
    std::shared_ptr<Client> client;
    v1::Hello hello;
    bool open = false;                    // the owner takes its messages
    WallTime since = kNever;              // when it began to wait
    std::vector<v1::ClientMessage> held;  // messages that wait until the line is open
    std::deque<Taken> taken;
    std::multiset<uint64_t> unanswered;  // sequence numbers of an operator's commands
  };

  struct Question {
    v1::Role role;
    bool with_past;
    Told told;
    WallTime since;
  };

  void Transmit(uint64_t line, node::Up up);
  void SendJoin(uint64_t number, LocalClient& line);
  void SendHeld(uint64_t number, LocalClient& line);
  void Ask(uint64_t number, const Question& question);
  static void Pass(const v1::ServerMessage& message, LocalClient& line);

  /// Closes a sender, and refuses an operator's commands.
  static void Fail(LocalClient& line, const Refusal& reason);

  std::string session_;
  uint64_t room_;
  Seconds patience_;
  Send send_;
  uint64_t term_ = 0;
  uint64_t link_ = 0;
  uint64_t sent_ = 0;
  uint64_t received_ = 0;
  uint64_t numbers_ = 0;  // the last number given to a line or a question
  std::map<uint64_t, LocalClient> lines_;
  std::map<const Client*, uint64_t> numbers_by_client_;
  std::map<uint64_t, Question> questions_;
};

}  // namespace camdirector
