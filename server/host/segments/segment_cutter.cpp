#include "host/segments/segment_cutter.h"

#include "host/segments/series_order.h"
#include "session/config.h"

namespace camdirector {
namespace {

/// A segment ends early at this size, before packing.
constexpr size_t kMostSegmentBytes = 16 << 20;

}  // namespace

SegmentCutter::SegmentCutter(std::string series, size_t most_data_bytes,
                             std::atomic<size_t>& memory)
    : series_(std::move(series)),
      most_data_bytes_(most_data_bytes),
      memory_(memory),
      next_path_(NewSegmentPath(series_)),
      state_(most_data_bytes) {}

std::vector<Segment> SegmentCutter::Add(v1::ServerMessage message) {
  std::vector<Segment> made;
  if (message.has_level_part()) {
    AddLevelPart(std::move(message));
    return made;
  }
  if (!pending_.emplace_back(std::move(message)).has_frame()) return made;

  const v1::Frame frame = pending_.back().frame();
  // A segment has one epoch, and one unit of length.
  const bool other_axes = std::ranges::any_of(pending_, [&](const v1::ServerMessage& item) {
    return item.has_session_info() && frames_ > 0 && item.session_info().axes() != info()->axes();
  });
  if (frames_ > 0 && (frame.epoch() != segment_.listed.epoch() || other_axes))
    made.push_back(Cut(false));
  AddPendingTick();
  if (frames_++ == 0) segment_.listed.set_from_us(frame.time_us());
  segment_.listed.set_to_us(frame.time_us());
  segment_.listed.set_epoch(frame.epoch());
  segment_.listed.set_last_tick(frame.tick());
  if (frames_ >= info()->tick_rate() || bytes_ > kMostSegmentBytes) made.push_back(Cut(false));
  return made;
}

std::vector<Segment> SegmentCutter::Finish(bool end) {
  std::vector<Segment> made;
  if (info() != nullptr && (end || frames_ > 0)) {
    if (end) AddPendingTick();
    made.push_back(Cut(end));
  }
  if (!end) return made;
  pending_.clear();
  state_ = JoiningState(most_data_bytes_);
  level_ = next_level_ = nullptr;
  return made;
}

void SegmentCutter::AddLevelPart(v1::ServerMessage message) {
  const bool is_last = message.level_part().part() + 1 >= message.level_part().parts();
  if (message.level_part().part() == 0) level_parts_.clear();
  level_parts_.push_back(std::make_shared<v1::ServerMessage>(std::move(message)));
  if (!is_last) return;
  size_t bytes = 0;
  for (const SharedMessage& part : level_parts_) bytes += part->SpaceUsedLong();
  next_level_ = std::make_shared<SegmentFile>(NewSegmentPath(series_),
                                              std::exchange(level_parts_, {}), bytes, memory_);
}

void SegmentCutter::AddPendingTick() {
  if (frames_ == 0 && info() != nullptr) {
    auto [messages, new_bytes] = state_.Take();
    segment_.start = std::make_shared<SegmentFile>(NewSegmentPath(series_), std::move(messages),
                                                   new_bytes, memory_);
  }
  if (next_level_) level_ = std::exchange(next_level_, nullptr);
  for (v1::ServerMessage& message : pending_) {
    state_.Note(message);
    bytes_ += message.ByteSizeLong();
    *pack_.add_messages() = std::move(message);
  }
  pending_.clear();
}

Segment SegmentCutter::Cut(bool is_last) {
  const std::string path = std::exchange(next_path_, NewSegmentPath(series_));
  pack_.set_millimetre(1e-3 / MetresPerUnit(AxesOf(info()->axes())));
  if (!is_last) pack_.set_next(next_path_);
  if (segment_.start) pack_.set_start(segment_.start->path());
  if (level_) pack_.set_level(level_->path());
  segment_.listed.set_path(path);
  Segment made{segment_.listed,
               std::make_shared<SegmentFile>(path, std::exchange(pack_, {}), memory_),
               std::exchange(segment_.start, nullptr), level_};
  segment_.listed.set_from_us(made.listed.to_us());  // for a last segment that has no frame
  frames_ = 0;
  bytes_ = 0;
  return made;
}

}  // namespace camdirector
