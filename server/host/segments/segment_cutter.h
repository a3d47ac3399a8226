#pragma once

#include "host/segments/joining_state.h"

namespace camdirector {

struct Segment {
  v1::ListedSegment listed;
  std::shared_ptr<SegmentFile> file;
  std::shared_ptr<SegmentFile> start;  // may be null
  std::shared_ptr<SegmentFile> level;  // may be null
};

/// Cuts the messages that a spectator of one feed gets into segments, each with a second's frames,
/// or fewer at the end of an epoch. It reads no clock.
class SegmentCutter {
 public:
  /// `most_data_bytes` is as for `JoiningState`, and `memory` as for `SegmentFile`.
  SegmentCutter(std::string series, size_t most_data_bytes, std::atomic<size_t>& memory);

  /// Returns the segments that a message completes.
  std::vector<Segment> Add(v1::ServerMessage message);

  /// The messages have stopped, for a while or with the `end` of the session. Returns the segment
  /// that was under way, if any.
  std::vector<Segment> Finish(bool end);

  const std::string& next_path() const { return next_path_; }

  /// Null while the session is not on air.
  const v1::SessionInfo* info() const { return state_.info(); }

 private:
  void AddLevelPart(v1::ServerMessage message);
  void AddPendingTick();
  Segment Cut(bool is_last);

  std::string series_;
  size_t most_data_bytes_;
  std::atomic<size_t>& memory_;
  std::string next_path_;
  JoiningState state_;  // as of the last tick in `pack_`
  std::vector<SharedMessage> level_parts_;
  std::shared_ptr<SegmentFile> level_;
  std::shared_ptr<SegmentFile> next_level_;  // it came on the pending tick

  std::vector<v1::ServerMessage> pending_;  // of a tick whose frame has not come

  // The segment under way.
  v1::Pack pack_;
  Segment segment_;
  uint32_t frames_ = 0;
  size_t bytes_ = 0;
};

}  // namespace camdirector
