#include "host/senders/resume_check.h"

#include "session/decode.h"

namespace camdirector {
namespace {

/// How far a resume may be ahead of the time that has passed. A pause that was sent again after a
/// broken link began earlier than it arrived.
constexpr Seconds kResumeSlack{60};

}  // namespace

void ResumeCheck::CheckResume(SenderId publisher, const v1::Resume& resume, WallTime now) {
  const Epoch& epoch = session_.timeline().newest();
  if (!epoch.paused()) return;
  const Micros time(resume.time_us());
  resumer_ = resume.has_time_us() ? publisher : 0;
  resumed_at_ = {epoch.number, time};
  if (!resume.has_time_us() || !paused_at_ || epoch.speed == 0) return;
  const Seconds passed = (now - *paused_at_) * epoch.speed;
  if (Seconds(time) <= epoch.latest + passed + kResumeSlack) return;
  resumed_at_.reset();
  throw Refusal(v1::CODE_INVALID,
                "the resume is at {} s, but the game paused at {} s, only {:.1f} s ago; leave "
                "time_us out, or start an epoch",
                InSeconds(time), InSeconds(epoch.pauses.back().from), passed.count());
}

std::optional<ResumeCheck::Repair> ResumeCheck::RepairBefore(SenderId publisher,
                                                             const v1::Snapshot& snapshot) {
  if (publisher != resumer_) return std::nullopt;
  const Epoch& epoch = session_.timeline().newest();
  const Micros time = DecodeTime(snapshot.time_us());
  if (epoch.paused() && time <= epoch.pauses.back().from) return std::nullopt;
  resumer_ = 0;
  Repair repair;
  if (epoch.paused()) {
    repair.message.mutable_resume();
    repair.warning = "the game's snapshots go on after its resume was refused, so the pause ends";
  } else if (resumed_at_ && resumed_at_->epoch == epoch.number &&
             time + kJumpBack < resumed_at_->time) {
    repair.message.mutable_start_epoch();
    repair.warning = fmt::format(
        "the game resumed at {} s, but its next snapshot is at {} s, so a new epoch starts",
        InSeconds(resumed_at_->time), InSeconds(time));
  } else {
    return std::nullopt;
  }
  return repair;
}

}  // namespace camdirector
