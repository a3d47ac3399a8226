#include "host/segments/segment_file.h"

#include <utility>

#include "packing/pack.h"

namespace camdirector {

SegmentFile::SegmentFile(std::string path, v1::Pack pack, std::atomic<size_t>& memory)
    : path_(std::move(path)),
      bytes_(std::make_shared<std::string>(packing::Pack(std::move(pack)))),
      memory_(memory) {
  Count(bytes_->size());
}

SegmentFile::SegmentFile(std::string path, std::vector<SharedMessage> messages, size_t new_bytes,
                         std::atomic<size_t>& memory)
    : path_(std::move(path)), unpacked_(std::move(messages)), memory_(memory) {
  Count(new_bytes + unpacked_.size() * sizeof(SharedMessage));
}

const Bytes& SegmentFile::bytes() {
  if (bytes_) return bytes_;
  v1::Pack pack;
  pack.set_millimetre(1);  // any will do, since it has no frames
  for (const SharedMessage& message : std::exchange(unpacked_, {})) *pack.add_messages() = *message;
  bytes_ = std::make_shared<std::string>(packing::Pack(std::move(pack)));
  Count(bytes_->size());
  return bytes_;
}

void SegmentFile::Count(size_t bytes) {
  counted_ += bytes;
  memory_ += bytes;
}

}  // namespace camdirector
