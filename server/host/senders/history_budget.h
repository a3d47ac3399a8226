#pragma once

#include <functional>

#include "host/common/usage.h"
#include "session/session.h"

namespace camdirector {

/// Keeps one session's history within the server's limits, for `Admission`. The replay window is
/// shortened first. After that, a message that would add to the history is refused, but never one
/// that lets time go on or frees memory.
class HistoryBudget {
 public:
  using Log = std::function<void(const v1::LogEntry&)>;
  using Warn = std::function<void(const std::string&)>;

  /// `log` gives the session an entry, and then calls `Count`.
  HistoryBudget(Session& session, SessionShare& share, const Limits& limits, Log log, Warn warn)
      : session_(session),
        share_(share),
        limits_(limits),
        log_(std::move(log)),
        warn_(std::move(warn)) {}

  /// Makes space for a message. Throws `Refusal` if there is none.
  void Admit(const v1::ClientMessage& message, v1::Role role);

  /// Makes space for the public delay of a config with `more_cameras` added to it. Throws `Refusal`
  /// if there is none.
  void AdmitConfig(const v1::SessionConfig& config, size_t more_cameras = 0);

  /// Whether a snapshot with no entities may be taken. It needs space only if it opens an epoch.
  bool MayTakeTime() const;

  /// Gives up as much of the replay window as other sessions now need.
  void GiveWay() { MakeSpace(0, v1::ROLE_PUBLISHER); }

  /// Tells the server what the session holds now.
  void Count() { share_.SetHistory(bytes()); }

 private:
  size_t bytes() const { return session_.bytes() + PublicDelayBytes(*session_.config()); }
  void Require(size_t more_bytes, v1::Role asker);
  void MakeSpace(size_t more_bytes, v1::Role asker);
  void WarnOfShorterWindow(size_t Limits::* limit);

  Session& session_;
  SessionShare& share_;
  const Limits& limits_;
  Log log_;
  Warn warn_;
  std::optional<std::pair<double, Micros>> warned_;  // the config's window (s), and what was kept
};

}  // namespace camdirector
