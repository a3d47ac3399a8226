#include "host/watchers/buffer_pool.h"

namespace camdirector {
namespace {

/// The most that the pool keeps. A reader that has stopped may hold the oldest buffer for ever, so
/// past this size the pool drops that buffer.
constexpr size_t kMostBytes = 256 << 10;

}  // namespace

Bytes BufferPool::Serialize(const v1::ServerMessage& message, Carrier carrier) {
  const bool reusable = !buffers_.empty() && buffers_.front().use_count() == 1;
  Buffer buffer = reusable ? TakeOldest() : std::make_shared<std::string>();
  // `use_count` is a relaxed read. Copying and dropping a reference synchronises with the last
  // reader, so the write below comes after its reads.
  Buffer(buffer).reset();
  SerializeInto(message, carrier, *buffer);
  if (buffers_.full()) buffers_.set_capacity(2 * buffers_.size() + 4);
  buffers_.push_back(buffer);
  bytes_ += buffer->capacity();
  while (bytes_ > kMostBytes) TakeOldest();
  return buffer;
}

BufferPool::Buffer BufferPool::TakeOldest() {
  Buffer oldest = std::move(buffers_.front());
  buffers_.pop_front();
  bytes_ -= oldest->capacity();
  return oldest;
}

}  // namespace camdirector
