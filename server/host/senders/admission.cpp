#include "host/senders/admission.h"

#include "host/senders/group_work.h"

namespace camdirector {

void Admission::Admit(SenderId id, v1::ClientMessage message, WallTime now, const Take& take) {
  if (session_.sender(id).role == v1::ROLE_PEER) peers_.Admit(id, message, now);
  if (message.has_last_tick() && session_.next_tick() > message.last_tick()) {
    throw Refusal(v1::CODE_TOO_LATE, "the command came {:.1f} s too late, and had no effect",
                  static_cast<double>(session_.next_tick() - message.last_tick()) /
                      session_.config()->tick_rate());
  }
  if (message.has_resume()) resumes_.CheckResume(id, message.resume(), now);
  if (message.has_snapshot()) {
    if (auto repair = resumes_.RepairBefore(id, message.snapshot())) {
      warn_(repair->warning);
      take(std::move(repair->message));
    }
  }
  CheckGroupWork(message, session_, limits_);
  AdmitToHistory(id, message, take);
  const bool pauses = message.has_pause();
  take(std::move(message));
  if (pauses) resumes_.NotePause(now);
}

/// History is freed only as time passes, so a snapshot that does not fit still gives its time.
void Admission::AdmitToHistory(SenderId id, v1::ClientMessage& message, const Take& take) {
  try {
    history_.Admit(message, session_.sender(id).role);
  } catch (const Refusal& full) {
    if (message.has_set_level()) {
      v1::LogEntry abandon;
      abandon.set_sender(id);
      abandon.mutable_abandon_level();
      log_(abandon);
    }
    if (!message.has_snapshot() || !history_.MayTakeTime()) throw;
    v1::Snapshot& snapshot = *message.mutable_snapshot();
    if (snapshot.ids().empty()) return;
    snapshot.clear_ids();
    snapshot.clear_positions();
    snapshot.clear_rotations();
    snapshot.clear_teleported();
    snapshot.clear_guessed_teleports();
    snapshot.clear_guessed_rotations();
    snapshot.clear_aimed();
    snapshot.clear_aims();
    take(std::move(message));
    throw Refusal(full.code(), "only the snapshot's time is taken, since {}", full.what());
  }
}

}  // namespace camdirector
