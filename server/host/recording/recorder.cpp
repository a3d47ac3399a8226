#include "host/recording/recorder.h"

#include "host/recording/recording_thread.h"
#include "host/ticks/live_session.h"
#include "session/encode.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

constexpr size_t kHurryBytes = 1 << 20;

}  // namespace

Recorder::Recorder(RecordingThread& recording_thread, const std::string& name,
                   const LiveSession& live, const Limits& limits)
    : Recorder(recording_thread, recording_thread.Open(name), live) {
  const Session& session = live.session();
  v1::RecordingHeader header;
  header.set_session(name);
  header.set_started_unix_us(unix_clock_.UnixOf(WallClock::now()));
  header.set_server_version(CAMDIRECTOR_VERSION);
  *header.mutable_config() = *session.config();
  header.set_speed(session.timeline().newest().speed);
  for (const LimitFlag& limit : kLimitFlags)
    (*header.mutable_limits())[std::string(limit.flag)] = limits.*limit.value;
  header.set_min_public_delay(limits.min_public_delay);
  if (const Numbering& numbering = session.numbering(); numbering.tick != 0) {
    header.mutable_numbering()->set_epoch(numbering.epoch);
    header.mutable_numbering()->set_tick(numbering.tick);
    header.mutable_numbering()->set_shot(numbering.shot);
  }
  queue_->Push(BlockKind::kHeader, header);
}

Recorder::~Recorder() {
  queue_->Close();
  recording_thread_.Hurry();
}

void Recorder::Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
                      WallTime at) {
  records_.Clear();
  v1::Record& record = *records_.add_records();
  *record.mutable_entry() = entry;
  if (at != WallTime()) record.set_at_us(unix_clock_.UnixOf(at));
  record.set_ended(tick && tick->ended);
  if (tick && !tick->ended) {
    for (size_t i = tick->feeds->cameras(); i < tick->pictures.size(); ++i)
      EncodeFrame(*tick, tick->feeds->names[i], tick->pictures[i], Axes::kUnity,
                  *record.add_aired());
  }
  if (queue_->Push(BlockKind::kRecords, records_) >= kHurryBytes) recording_thread_.Hurry();
}

void Recorder::Idle(WallTime now) {
  const auto [keyframe, show] = keyframes_.Check(live_, now);
  if (keyframe) queue_->Push(BlockKind::kKeyframe, *keyframe, LevelToKeep(live_.session()));
  if (show) queue_->Push(BlockKind::kShow, *show);
}

uint64_t Recorder::Write(v1::Standing standing, WallTime now) {
  unix_clock_ = {};  // the system's clock may have been set since
  standing.set_written_us(unix_clock_.UnixOf(now));
  queue_->Push(BlockKind::kStanding, standing);
  return queue_->takes() + 1;
}

bool Recorder::HasWritten(uint64_t number) const { return queue_->written() >= number; }

}  // namespace camdirector
