#pragma once

#include <memory>

namespace camdirector::client {

class IoThread;
class Link;

/// The controls of a transport that plays segments. Any thread may call it.
class Playback {
 public:
  virtual ~Playback() = default;

  virtual void Pause(bool paused) = 0;
  virtual void PlayFrom(double seconds_ago) = 0;
};

/// A link's socket, on the I/O thread: connects, frames, pings, and reconnects with back-off.
/// Any thread may call it.
class Transport {
 public:
  static std::shared_ptr<Transport> Start(std::shared_ptr<Link> link, IoThread& io);

  virtual ~Transport() = default;

  /// The link has more to write, or room to read again.
  virtual void Wake() = 0;
  virtual void Stop() = 0;

  /// Null for a stream.
  virtual Playback* playback() { return nullptr; }
};

}  // namespace camdirector::client
