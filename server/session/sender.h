#pragma once

#include "camdirector/v1/common.pb.h"
#include "math/axes.h"
#include "math/game_time.h"

namespace camdirector {

using SenderId = uint32_t;

/// A publisher, peer or operator, as the session knows it across reconnects. `Intake` keeps one for
/// each sender that has joined.
struct Sender {
  SenderId id = 0;
  v1::Role role = v1::ROLE_UNSPECIFIED;
  Axes axes = Axes::kUnity;
  bool flags_teleports = false;
  bool away = false;
  uint32_t epoch = 0;         // of its last snapshot; 0 before the first
  Micros latest{0};           // its last snapshot's time
  Micros complete{0};         // through which its data is complete
  Micros complete_before{0};  // the previous value of `complete`

  /// For a snapshot at `time`: the earlier time through which the sender's entities are known to
  /// have been at rest, unless they have a newer sample.
  Micros AtRestBefore(Micros time) const { return complete < time ? complete : complete_before; }

  void CompleteThrough(Micros time) {
    if (time <= complete) return;
    complete_before = complete;
    complete = time;
  }
};

}  // namespace camdirector
