#pragma once

#include <map>

#include "host/clients/client.h"
#include "host/common/host_options.h"
#include "host/common/usage.h"
#include "host/recording/recorder.h"
#include "host/senders/history_budget.h"
#include "host/senders/own_clock.h"
#include "host/senders/peer_checks.h"
#include "host/senders/resume_check.h"
#include "host/ticks/pacer.h"
#include "session/message_kinds.h"

namespace camdirector {

/// Hears each entry that a session takes.
class LogListener {
 public:
  virtual ~LogListener() = default;

  /// A new session, before its first entry.
  virtual void Opened(const Session& session) = 0;

  /// A tick is `behind` if it is late because the session moved.
  virtual void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
                      Seconds behind) = 0;
};

/// A session in real time: turns connections and arrival times into its log. It knows each sender
/// across reconnects, and reads no clock of its own.
class LiveSession {
 public:
  /// A publisher or peer, as it is known when it returns.
  struct Ticket {
    SenderId id = 0;
    std::string name;
    uint64_t instance = 0;
    uint64_t sequence = 0;               // the last one taken
    std::optional<Micros> clock_offset;  // if it has a clock of its own
  };

  /// `hello` is the first publisher's, who must then be admitted. `listener` may be null. Throws
  /// `Refusal`.
  static std::unique_ptr<LiveSession> Start(std::string name, const v1::Hello& hello,
                                            const HostOptions& options, Usage& usage,
                                            LogListener* listener);

  /// For a session that began elsewhere: `Redo` its log, and then `Continue`. Throws `Refusal`.
  LiveSession(std::string name, const v1::SessionConfig& config, double speed,
              const Numbering& numbering, const HostOptions& options, Usage& usage);

  /// Takes an entry that was first taken at a time past. Throws `Refusal`.
  std::optional<TickOutput> Redo(const v1::LogEntry& entry, WallTime then);

  /// Those with tickets are away, and may return. All other senders are gone.
  void Continue(const std::vector<Ticket>& tickets, LogListener* listener, WallTime now);

  std::vector<Ticket> Tickets() const;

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
  const Session& session() const { return session_; }
  void ForgetBefore(const TickOutput& oldest) { session_.ForgetBefore(oldest); }
  void NoteAired(const TickOutput& tick) { session_.NoteAired(tick); }
  void ReportFilming(std::function<void(std::string_view)> filmed) {
    session_.ReportFilming(std::move(filmed));
  }

  /// Tells the log, the publishers and the operators.
  void Warn(const std::string& text);

  void Recycle(TickOutput aired) { session_.Recycle(std::move(aired)); }

  /// How late the last tick was because the session moved.
  Seconds behind() const { return behind_; }

 private:
  struct Seat {
    v1::Role role = v1::ROLE_UNSPECIFIED;
    std::string name;
    uint64_t instance = 0;
    uint64_t sequence = 0;           // the last one taken
    std::shared_ptr<Client> client;  // null while away
    WallTime expires = kNever;
    std::optional<OwnClock> own_clock;

    /// With neither a name nor an instance, nobody could know it again.
    bool MayReturn() const { return Streams(role) && (!name.empty() || instance != 0); }
  };

  /// Starts a match, or another after the last has ended.
  void Open(SenderId publisher, v1::Axes axes);
  SenderId FindSeat(const v1::Hello& hello) const;
  void OfferConfig(SenderId id, const v1::SessionConfig& config);
  void CheckPeerTime(SenderId id, const v1::ClientMessage& message, WallTime now) const;
  void TakeWithinLimits(SenderId id, v1::ClientMessage message, WallTime now);
  void Take(SenderId id, v1::ClientMessage message, WallTime now);
  void ExpireSeats(WallTime now, WallTime& wake);
  void Leave(SenderId id, bool may_return);
  std::optional<TickOutput> Log(const v1::LogEntry& entry);
  void Tell(const Notice& notice);

  std::string name_;
  const HostOptions& options_;
  Metrics& metrics_;
  SessionShare share_;
  Session session_;
  HistoryBudget history_;
  PeerChecks peer_checks_{session_, options_.limits};
  ResumeCheck resume_check_{session_};
  std::optional<Recorder> recorder_;
  GameClock clock_;
  Pacer pacer_;
  LogListener* listener_ = nullptr;
  v1::LogEntry tick_entry_;     // kept for its memory
  std::optional<Step> redone_;  // the last step of `Redo`
  Seconds behind_{0};
  std::map<SenderId, Seat> seats_;
  std::map<const Client*, SenderId> seated_;
  SenderId last_id_ = 0;
  std::optional<WallTime> idle_since_;  // empty if the game has spoken since the last look
  bool played_out_ = false;
};

}  // namespace camdirector
