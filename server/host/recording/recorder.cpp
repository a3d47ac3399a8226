#include "host/recording/recorder.h"

#include "host/recording/recording_thread.h"
#include "session/encode.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

constexpr size_t kHurryBytes = 1 << 20;

}  // namespace

Recorder::Recorder(RecordingThread& recording_thread, const std::string& name,
                   const Session& session, const Limits& limits)
    : recording_thread_(recording_thread), session_(session), queue_(recording_thread.Open(name)) {
  v1::RecordingHeader header;
  header.set_session(name);
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  header.set_started_unix_us(std::chrono::floor<Micros>(since_1970).count());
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
                      Seconds /*behind*/) {
  records_.Clear();
  v1::Record& record = *records_.add_records();
  *record.mutable_entry() = entry;
  record.set_ended(tick && tick->ended);
  if (tick && !tick->ended) {
    for (size_t i = tick->feeds->cameras(); i < tick->pictures.size(); ++i)
      EncodeFrame(*tick, tick->feeds->names[i], tick->pictures[i], Axes::kUnity,
                  *record.add_aired());
  }
  if (queue_->Push(BlockKind::kRecords, records_) >= kHurryBytes) recording_thread_.Hurry();
}

void Recorder::Idle(WallTime now) {
  if (const auto keyframe = keyframes_.Due(session_, now))
    queue_->Push(BlockKind::kKeyframe, *keyframe, LevelToKeep(session_));
}

}  // namespace camdirector
