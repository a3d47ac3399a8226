#pragma once

#include <atomic>

#include "camdirector/v1/segments.pb.h"
#include "host/clients/wire.h"

namespace camdirector {

using SharedMessage = std::shared_ptr<const v1::ServerMessage>;

/// One file of a series: a segment, or what a client needs to start at one, or a level.
class SegmentFile {
 public:
  /// A segment, which is packed at once. `memory` counts the bytes of all files that exist.
  SegmentFile(std::string path, v1::Pack pack, std::atomic<size_t>& memory);

  /// A file that is packed only when someone asks for it. `new_bytes` is the size of those of its
  /// messages that no earlier file has.
  SegmentFile(std::string path, std::vector<SharedMessage> messages, size_t new_bytes,
              std::atomic<size_t>& memory);

  SegmentFile(const SegmentFile&) = delete;
  SegmentFile& operator=(const SegmentFile&) = delete;
  ~SegmentFile() { memory_ -= counted_; }

  const std::string& path() const { return path_; }

  /// For a file of the second kind this may be slow, and only one thread may call it.
  const Bytes& bytes();

 private:
  void Count(size_t bytes);

  std::string path_;
  std::vector<SharedMessage> unpacked_;
  Bytes bytes_;
  std::atomic<size_t>& memory_;
  size_t counted_ = 0;
};

}  // namespace camdirector
