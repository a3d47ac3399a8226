#pragma once

#include "host/common/host_options.h"
#include "host/senders/admission.h"
#include "host/ticks/aired_past.h"
#include "host/ticks/log_listener.h"
#include "host/ticks/pacer.h"

namespace camdirector {

class Recorder;

/// A `Session` in real time. Every entry goes through `Log`, which also tells the listeners and the
/// game's clock, and `Tick` adds the ticks when they are due. `SessionHost` owns it, and supplies
/// the time. It knows senders only by number.
class LiveSession {
 public:
  /// What it writes, on a server that records.
  enum class Records : uint8_t { kNewFile, kNothing };

  /// Throws `Refusal` for a bad config, or if the server is full.
  LiveSession(const std::string& name, const v1::SessionConfig& config, double speed,
              const Numbering& numbering, const HostOptions& options, Usage& usage,
              Records records = Records::kNewFile);
  LiveSession(const LiveSession&) = delete;
  LiveSession& operator=(const LiveSession&) = delete;
  ~LiveSession();

  void RecordWith(std::unique_ptr<Recorder> recorder);

  /// Null if it is not recorded.
  Recorder* recorder() { return recorder_.get(); }

  /// As `Session::SaveShow`, with the past.
  std::optional<v1::SavedShow> SaveShow() const;

  /// What the crew has been shown.
  const AiredPast& past() const { return past_; }

  /// Until this is called, answers and warnings are dropped. `listener` may be null.
  void Connect(std::function<void(const Notice&)> tell, LogListener* listener);

  /// Takes a message that its sender's role may send, if `Admission` lets it in. `own_clock` says
  /// that its times were on a clock of the sender's own. Throws `Refusal`.
  void Receive(SenderId id, v1::ClientMessage message, bool own_clock, WallTime now);

  /// Applies an entry without `Admission`'s checks, and tells the listeners. `arrived` is when the
  /// entry first came to any server. Throws `Refusal`.
  std::optional<TickOutput> Log(const v1::LogEntry& entry, WallTime arrived = {},
                                bool own_clock = false);

  /// Runs the next tick if it is due. Otherwise lowers `wake` to when one may be.
  std::optional<TickOutput> Tick(WallTime now, WallTime& wake);

  /// Call when another server showed the last tick in the log. See `Pacer::Continue`.
  void CatchUpAfter(const Step& shown, WallTime now) { pacer_.Continue(shown, now); }

  /// Drops what is kept about a sender that will not return.
  void Forget(SenderId id);

  /// Sends a warning to the publishers, the operators and the server's text log.
  void Warn(const std::string& text);

  /// Logs that some of a publisher's game data is missing, unless that changes nothing.
  void BreakGameData(SenderId id);

  /// A sender id that no entry of the log has used.
  SenderId NewSenderId() const { return last_sender_ + 1; }

  /// Whether the final tick has been run. A publisher that reopens the session clears this.
  bool played_out() const { return played_out_; }
  bool unpaced() const;

  /// How late the last tick was because the session moved.
  Seconds behind() const { return behind_; }

  /// Give the session no entries through this reference: they must go through `Log`.
  Session& session() { return session_; }
  const Session& session() const { return session_; }
  const GameClock& clock() const { return clock_; }
  Admission& admission() { return admission_; }

 private:
  const HostOptions& options_;
  Metrics& metrics_;
  SessionShare share_;
  Session session_;
  GameClock clock_;
  Pacer pacer_;
  Admission admission_;
  AiredPast past_;
  std::unique_ptr<Recorder> recorder_;  // may be null
  std::vector<LogListener*> listeners_;
  std::function<void(const Notice&)> tell_ = [](const Notice&) {};
  v1::LogEntry tick_entry_;  // reused, so that a tick allocates nothing for it
  Seconds behind_{0};
  WallTime last_arrival_;
  SenderId last_sender_ = 0;
  bool played_out_ = false;
};

}  // namespace camdirector
