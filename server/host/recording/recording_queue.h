#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "formats/recording_file.h"
#include "world/level.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace camdirector {

/// The bounded queue between one session's `Recorder` and the `RecordingThread`.
class RecordingQueue {
 public:
  struct Item {
    BlockKind kind;
    std::string payload;
    PlacedLevel level;        // of a keyframe; too large to serialise on a session's thread
    bool after_loss = false;  // records before it were dropped
  };

  struct Taken {
    std::deque<Item> items;
    size_t dropped_bytes = 0;
    bool last = false;
  };

  explicit RecordingQueue(size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Queues a message, and returns how many bytes wait. Records join the last item if they can. A
  /// full queue drops every message until the next `Take`.
  size_t Push(BlockKind kind, const google::protobuf::Message& message, PlacedLevel level = {});

  /// Tells the writer that nothing more will be pushed.
  void Close();

  Taken Take();

  /// Says that what was taken last has been written, or lost.
  void NoteWritten() { written_ = takes_.load(); }

  // Counts of the calls to `Take`, and of those whose items have been written.
  uint64_t takes() const { return takes_; }
  uint64_t written() const { return written_; }

 private:
  const size_t most_bytes_;
  std::mutex mutex_;
  Taken waiting_;
  size_t bytes_ = 0;
  bool lost_ = false;
  std::atomic<uint64_t> takes_ = 0;
  std::atomic<uint64_t> written_ = 0;
};

}  // namespace camdirector
