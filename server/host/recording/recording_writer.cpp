#include "host/recording/recording_writer.h"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "host/recording/recording_appender.h"
#include "session/keyframe.h"
#include "session/refusal.h"

namespace camdirector {

AppendBytes AppendToNewFile(const std::string& folder, const std::string& session) {
  CheckName("session", session);
  const auto file = std::make_shared<RecordingAppender>(
      fmt::format("{}/{:%Y%m%d-%H%M%S}-{}", folder, fmt::gmtime(std::time(nullptr)), session));
  return [file](std::string_view bytes) { file->Append(bytes); };
}

void RecordingWriter::Write(RecordingQueue::Taken taken) {
  for (RecordingQueue::Item& item : taken.items) {
    if (item.after_loss) ++next_block_;
    if (item.kind == BlockKind::kHeader) {
      opening_ = RecordingSignature() + BlockPrefix(item.kind, 0, item.payload) + item.payload;
    } else if (item.kind == BlockKind::kKeyframe) {
      WriteKeyframe(item);
    } else {
      WriteBlock(item.kind, item.payload);
    }
  }
  if (taken.dropped_bytes > 0) Lose(taken.dropped_bytes, "the disk is too slow");
}

void RecordingWriter::WriteKeyframe(RecordingQueue::Item& item) {
  const PlacedLevel& placed = item.level;
  if (placed.level && (placed.level != level_.lock() || placed.place != level_place_)) {
    const uint32_t number = next_block_;
    if (!WriteBlock(BlockKind::kLevel, MessageOf(placed).SerializeAsString())) return;
    level_ = placed.level;
    level_place_ = placed.place;
    level_block_ = number;
  }
  v1::Keyframe rest;
  if (placed.level) rest.set_level(level_block_);
  if (!WriteBlock(item.kind, item.payload + rest.SerializeAsString())) return;
  if (std::exchange(losing_, false)) spdlog::info("session {}: the recording goes on", session_);
}

bool RecordingWriter::WriteBlock(BlockKind kind, const std::string& payload) {
  const std::string bytes = opening_ + BlockPrefix(kind, next_block_++, payload) + payload;
  try {
    append_(bytes);
  } catch (const std::system_error& error) {
    Lose(payload.size(), error.what());
    return false;
  }
  opening_.clear();
  metrics_.Add(Metrics::kRecorded, bytes.size());
  return true;
}

void RecordingWriter::Lose(size_t bytes, const std::string& cause) {
  metrics_.Add(Metrics::kNotRecorded, bytes);
  if (!std::exchange(losing_, true))
    spdlog::error("session {}: its recording is losing data: {}", session_, cause);
}

}  // namespace camdirector
