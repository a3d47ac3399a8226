#pragma once

#include "convert.h"
#include "geometry.h"

namespace camdirector::client {

/// The sum of the game's origin shifts, as of one frame.
struct Origin {
  Vec3 offset;
  GameTime since = GameTime::min();

  static Origin Of(const v1::Origin& message) {
    return {FromMessage(message.offset()), GameTime(message.since_us())};
  }

  /// The offset that holds at a time between two frames.
  static Vec3 Between(const Origin& earlier, const Origin& later, GameTime time) {
    return time >= later.since ? later.offset : earlier.offset;
  }
};

}  // namespace camdirector::client
