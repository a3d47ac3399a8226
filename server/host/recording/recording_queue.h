#pragma once

#include <deque>
#include <mutex>

#include "formats/recording_file.h"
#include "world/level.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace camdirector {

/// The bounded queue between one session's thread and the thread that writes its recording.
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

  /// Records join the last item if they can. Returns how many bytes wait. When it is full, the
  /// message is dropped, and so is all that follows until the writer has taken the rest.
  size_t Push(BlockKind kind, const google::protobuf::Message& message, PlacedLevel level = {});

  /// Nothing more will come.
  void Close();

  Taken Take();

 private:
  const size_t most_bytes_;
  std::mutex mutex_;
  Taken waiting_;
  size_t bytes_ = 0;
  bool lost_ = false;
};

}  // namespace camdirector
