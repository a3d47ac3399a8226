#pragma once

#include "session/session.h"

namespace camdirector {

/// A session's log with keyframes and saved shows among it, as a recording has them.
class SavedLog {
 public:
  explicit SavedLog(const Session& session) : session_(session), config_(*session.config()) {}

  void Add(const v1::LogEntry& entry) { entries_.push_back(entry); }

  /// Takes a keyframe and a saved show, if the session has those.
  void Save();

  /// A session that goes on from the end of the log, by way of the last saved show and the latest
  /// keyframe that will do for it. Null if no show has been saved. `tamper` may change each entry
  /// of saved state.
  std::unique_ptr<Session> Restore(const std::function<void(v1::LogEntry&)>& tamper = [](auto&) {});

  /// How many of those began at a keyframe, and not at the start of the log.
  int restored_from_keyframes = 0;

 private:
  struct Keyframe {
    size_t place;  // in the log
    v1::Keyframe message;
    v1::SetLevel level;
  };

  const Session& session_;
  v1::SessionConfig config_;
  double speed_ = session_.timeline().newest().speed;
  std::vector<v1::LogEntry> entries_;
  std::vector<Keyframe> keyframes_;
  std::optional<v1::SavedShow> show_;
  size_t show_place_ = 0;
};

/// What differs between two ticks, in words. Empty if no watcher could tell them apart.
std::string DifferenceOf(const TickOutput& tick, const TickOutput& other);

}  // namespace camdirector
