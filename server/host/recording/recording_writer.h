#pragma once

#include <functional>

#include "host/common/metrics.h"
#include "host/recording/recording_queue.h"

namespace camdirector {

/// Appends bytes to one recording. If it cannot write them all, it writes none and throws
/// `std::system_error`.
using AppendBytes = std::function<void(std::string_view)>;

/// Returns a function that makes a new file in `folder` at its first call, named for the time and
/// the session. It never opens a file that exists.
AppendBytes AppendToNewFile(const std::string& folder, const std::string& session);

/// Turns the items of a `RecordingQueue` into a recording's blocks, for `RecordingThread`. A block
/// that cannot be written is counted and left out, and its number is not used again.
class RecordingWriter {
 public:
  RecordingWriter(std::string session, AppendBytes append, Metrics& metrics, uint32_t next_block)
      : session_(std::move(session)),
        append_(std::move(append)),
        metrics_(metrics),
        next_block_(next_block) {}

  void Write(RecordingQueue::Taken taken);

 private:
  bool WriteBlock(BlockKind kind, const std::string& payload);
  void WriteKeyframe(RecordingQueue::Item& item);
  void Lose(size_t bytes, const std::string& cause);

  std::string session_;
  AppendBytes append_;
  Metrics& metrics_;
  uint32_t next_block_;
  std::string opening_;               // the signature and the header, until they are on disk
  std::weak_ptr<const Level> level_;  // the last one written
  Vec3 level_place_{0};
  uint32_t level_block_ = 0;
  bool losing_ = false;
};

}  // namespace camdirector
