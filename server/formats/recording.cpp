#include "formats/recording.h"

#include <google/protobuf/stubs/logging.h>

#include "formats/text_file.h"
#include "session/config.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

constexpr size_t kMostFaultsTold = 20;

/// The start of a log is a keyframe with nothing in it yet.
v1::Keyframe OpeningOf(const v1::RecordingHeader& header) {
  v1::Keyframe opening;
  opening.set_epoch(std::max(header.numbering().epoch(), 1U));
  opening.set_time_us(Micros::min().count());
  *opening.mutable_config() = header.config();
  opening.set_speed(header.speed());
  return opening;
}

bool IsWantedState(const Block& block, const std::optional<Block>& show, bool standings) {
  return block.kind == BlockKind::kStanding ? standings : show && show->offset == block.offset;
}

/// False once the sink wants no more. `ended` is kept as of the last tick.
bool Hand(v1::Records& records, RecordSink& sink, bool& ended) {
  return std::ranges::all_of(*records.mutable_records(), [&](v1::Record& record) {
    if (record.entry().has_tick()) ended = record.ended();
    return sink.Take(record);
  });
}

}  // namespace

Recording::Recording(const std::string& path, Warn warn)
    : path_(path), warn_(std::move(warn)), blocks_(path) {
  if (format() != kRecordingFormat) {
    Tell(
        fmt::format("has format {}, and this version reads format {}; it uses what it knows, "
                    "so upgrade camdirector for the rest",
                    format(), kRecordingFormat));
  }
  FindHeader();
  try {
    // A newer version's settings are left out, and one's own that it lacks take their defaults.
    header_.DiscardUnknownFields();
    *header_.mutable_config() = CompleteConfig(header_.config(), NoLimits());
  } catch (const Refusal& refusal) {
    throw FileError(path, 0, "has a config that this version cannot use: {}", refusal.what());
  }
}

/// A keyframe can stand in for a header that is lost.
void Recording::FindHeader() {
  v1::Keyframe keyframe;
  while (const std::optional<Block> block = blocks_.Next()) {
    if (block->kind == BlockKind::kLevel) levels_.emplace(block->number, *block);
    first_ = *block;
    if (block->kind == BlockKind::kHeader && Parse(*block, header_)) return;
    if (block->kind != BlockKind::kKeyframe || !Parse(*block, keyframe)) continue;
    Tell("has lost its header, and is read from its first keyframe");
    header_.Clear();
    *header_.mutable_config() = keyframe.config();
    return;
  }
  throw FileError(path_, 0, "has no whole header or keyframe, so nothing in it can be read");
}

Limits Recording::limits() const {
  Limits limits = NoLimits();
  for (const LimitFlag& limit : kLimitFlags) {
    const auto found = header_.limits().find(std::string(limit.flag));
    if (found != header_.limits().end()) limits.*limit.value = found->second;
  }
  limits.min_public_delay = header_.min_public_delay();
  return limits;
}

void Recording::Tell(const std::string& fault) {
  if (told_.size() == kMostFaultsTold || !told_.insert(fault).second) return;
  warn_(path_ + ": " + (told_.size() < kMostFaultsTold ? fault : "has more faults, not listed"));
}

double Recording::progress() const {
  return static_cast<double>(blocks_.position()) / static_cast<double>(size());
}

bool Recording::Parse(const Block& block, google::protobuf::Message& message) {
  const google::protobuf::LogSilencer silencer;
  return blocks_.Read(block, payload_) && message.ParseFromString(payload_);
}

/// Hands over a saved show or a standing. False if it is damaged.
bool Recording::TakeState(const Block& block, RecordSink& sink) {
  v1::SavedShow show;
  v1::Standing standing;
  if (block.kind == BlockKind::kShow ? !Parse(block, show) : !Parse(block, standing)) return false;
  block.kind == BlockKind::kShow ? sink.Restore(std::move(show)) : sink.Stand(standing);
  return true;
}

void Recording::TakeLevel(const Block& block) {
  levels_.emplace(block.number, block);
  if (!blocks_.Read(block, payload_))
    Tell(fmt::format("has a damaged level at byte {}", block.offset));
}

/// Returns whether a session runs after it.
bool Recording::TakeKeyframe(const Block& block, bool running, RecordSink& sink) {
  v1::Keyframe keyframe;
  if (!Parse(block, keyframe) || keyframe.epoch() == 0 || keyframe.epoch() > INT32_MAX) {
    Tell(fmt::format("has a damaged keyframe at byte {}", block.offset));
    return running;
  }
  if (running) {
    sink.Pass(keyframe);
    return true;
  }
  keyframe.DiscardUnknownFields();
  v1::SetLevel level;
  const auto kept = levels_.find(keyframe.level());
  if (keyframe.level() != 0 && (kept == levels_.end() || !Parse(kept->second, level))) {
    Tell("has lost a level, so cameras do not avoid its walls");
    level.Clear();
  }
  sink.Start(keyframe, EntriesOf(keyframe, std::move(level)));
  return true;
}

void Recording::ReadFrom(const Block& start, const std::optional<Block>& show, bool standings,
                         RecordSink& sink) {
  blocks_.Seek(start);
  if (show) sink.AwaitShow();
  bool running = start.kind == BlockKind::kHeader;
  if (running) sink.Start(OpeningOf(header_), {});
  const auto lose = [&](uint64_t offset, std::string_view what) {
    Tell(fmt::format("{} at byte {}; all that is whole is used", what, offset));
    if (std::exchange(running, false)) sink.Lose();
  };

  v1::Records records;
  uint32_t due = start.number;
  bool ended = false;
  for (uint64_t offset = start.offset; const std::optional<Block> block = blocks_.Next();
       offset = blocks_.position()) {
    if (std::exchange(due, block->number + 1) != block->number)
      lose(offset, block->offset == offset ? "lacks what the disk could not take" : "is damaged");
    if (block->kind == BlockKind::kLevel) TakeLevel(*block);
    if (block->kind == BlockKind::kKeyframe) running = TakeKeyframe(*block, running, sink);
    if (running && IsWantedState(*block, show, standings) && !TakeState(*block, sink))
      lose(block->offset, "is damaged");
    if (block->kind != BlockKind::kRecords) continue;
    if (!Parse(*block, records)) {
      lose(block->offset, "is damaged");
      continue;
    }
    if (!Hand(records, sink, ended)) return;
  }
  if (!ended) Tell("stops before its session's end: it is still being written, or was cut short");
}

}  // namespace camdirector
