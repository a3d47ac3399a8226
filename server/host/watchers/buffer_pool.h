#pragma once

#include <boost/circular_buffer.hpp>

#include "host/clients/wire.h"

namespace camdirector {

/// Serialises into buffers that every reader has finished with, so that a tick allocates none.
/// `TickEncoder` uses it for poses and entity frames.
class BufferPool {
 public:
  Bytes Serialize(const v1::ServerMessage& message, Carrier carrier);

 private:
  using Buffer = std::shared_ptr<std::string>;

  Buffer TakeOldest();

  boost::circular_buffer<Buffer> buffers_;  // oldest first
  size_t bytes_ = 0;
};

}  // namespace camdirector
