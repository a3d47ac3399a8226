#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "director/camera_handle.h"
#include "director/dolly.h"
#include "director/scene.h"

namespace camdirector {

/// One shot, as a director means to film it.
struct PlannedShot {
  /// Whom to follow for one cell.
  struct Beat {
    Micros start;
    Mark lead;
    bool seen;                  // or else the camera only waits for it
    std::optional<Mark> rival;  // to have in frame if it can
  };

  /// An event, whose participants must be in frame.
  struct KeyEvent {
    Micros time;
    std::vector<Mark> marks;  // those that the shot sees
    EntityId subject = 0;     // as in the event
    EntityId object = 0;
    bool whole = false;   // it sees every participant
    bool is_key = false;  // it has the importance of a key event
  };

  Micros start{0};
  Micros end{0};
  CameraHandle camera;  // empty for the director's own
  Dolly dolly;
  std::vector<Beat> beats;
  std::vector<KeyEvent> key_events;
  EntityId subject = 0;
  std::string reason;
  Ride ride = Ride::kNone;  // with `subject`, in place of the dolly

  bool is_place() const { return camera.empty() && ride == Ride::kNone; }

  /// The nearest one. Null if there is none.
  const Beat* BeatAt(Micros time) const {
    if (beats.empty()) return nullptr;
    return &*std::prev(
        std::ranges::upper_bound(beats.begin() + 1, beats.end(), time, {}, &Beat::start));
  }
};

/// What a director means to show.
struct Plan {
  std::vector<PlannedShot> shots;  // the first is its present one
  std::vector<GameEvent> events;   // to come
  bool overruled = false;
};

}  // namespace camdirector
