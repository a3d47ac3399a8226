#pragma once

#include <memory>

namespace camdirector::client {

class IoThread;
class Link;

/// A link's socket, on the I/O thread: connects, frames, pings, and reconnects with back-off.
/// Any thread may call it.
class Transport {
 public:
  static std::shared_ptr<Transport> Start(std::shared_ptr<Link> link, IoThread& io);

  virtual ~Transport() = default;

  /// The link has more to write, or room to read again.
  virtual void Wake() = 0;
  virtual void Stop() = 0;
};

}  // namespace camdirector::client
