#pragma once

#include "host/senders/history_budget.h"
#include "host/senders/peer_checks.h"
#include "host/senders/resume_check.h"

namespace camdirector {

/// Everything that a live server asks of a participant's message before it goes into the log: the
/// limits, the rules for peers, and what only real time can tell. `LiveSession` owns it.
class Admission {
 public:
  /// Puts a message into the log. It may throw `Refusal`.
  using Take = std::function<void(v1::ClientMessage)>;

  Admission(Session& session, SessionShare& share, const GameClock& clock, const Limits& limits,
            const HistoryBudget::Log& log, const HistoryBudget::Warn& warn)
      : session_(session),
        limits_(limits),
        log_(log),
        warn_(warn),
        history_(session, share, limits, log, warn),
        peers_(session, clock, limits),
        resumes_(session) {}

  /// Calls `take` with the message, and before that with any repair that `ResumeCheck` asks for.
  /// Throws `Refusal`.
  void Admit(SenderId id, v1::ClientMessage message, WallTime now, const Take& take);

  void Forget(SenderId id) { peers_.Forget(id); }
  HistoryBudget& history() { return history_; }

 private:
  void AdmitToHistory(SenderId id, v1::ClientMessage& message, const Take& take);

  const Session& session_;
  const Limits& limits_;
  HistoryBudget::Log log_;
  HistoryBudget::Warn warn_;
  HistoryBudget history_;
  PeerChecks peers_;
  ResumeCheck resumes_;
};

}  // namespace camdirector
