#pragma once

#include <optional>

#include "camdirector/v1/recording.pb.h"
#include "host/common/wall_time.h"

namespace camdirector {

class LiveSession;

/// Decides when a stored log gets a keyframe and a saved show. `Recorder` and a cluster's `Journal`
/// each have one.
class KeyframeTimer {
 public:
  /// Each is empty if it is not due, or if the session has none.
  struct Due {
    std::optional<v1::Keyframe> keyframe;
    std::optional<v1::SavedShow> show;
  };

  Due Check(const LiveSession& live, WallTime now);

 private:
  WallTime last_ = WallTime::min();
  Micros game_time_{0};  // of the last keyframe
};

}  // namespace camdirector
