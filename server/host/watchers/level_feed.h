#pragma once

#include "host/clients/client.h"
#include "host/watchers/tick_encoder.h"

namespace camdirector {

/// Sends one watcher the level on air, a part at a time, and again whenever it changes. A `Watcher`
/// has one while any of its subscriptions asks for the level.
class LevelFeed {
 public:
  void Show(TickEncoder& encoder, Format format, Client& client);

 private:
  std::weak_ptr<const Level> level_;  // weak, so that it holds no old map in memory
  Vec3 place_{0};
  std::optional<Axes> axes_;  // empty before the first tick
  size_t next_part_ = 0;
};

}  // namespace camdirector
