#pragma once

#include "camdirector/v1/recording.pb.h"
#include "host/common/wall_time.h"
#include "session/session.h"

namespace camdirector {

/// Takes a keyframe of one session every few seconds. `Recorder` and a cluster's `Journal` each
/// have one.
class KeyframeTimer {
 public:
  std::optional<v1::Keyframe> Due(const Session& session, WallTime now);

 private:
  WallTime last_ = WallTime::min();
  Micros game_time_{0};  // of the last keyframe
};

}  // namespace camdirector
