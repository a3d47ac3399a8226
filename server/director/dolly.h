#pragma once

#include <algorithm>
#include <vector>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

/// How a director's own camera goes with one subject, if it is not on a dolly.
enum class Ride : uint8_t {
  kNone,
  kEscort,  // it flies after the subject
  kEyes,    // it is the subject's own view
};

/// Where a director's own camera is over time: at rest, or easing along one straight move.
struct Dolly {
  struct Move {
    Micros start;
    Micros end;
    Vec3 to;

    bool operator==(const Move&) const = default;
  };

  Vec3 from{0};
  std::vector<Move> moves;  // in order; none overlaps another

  Vec3 At(Micros time) const {
    Vec3 place = from;
    for (const Move& move : moves) {
      const double t = std::clamp(Seconds(time - move.start) / (move.end - move.start), 0.0, 1.0);
      place += (move.to - place) * (t * t * (3 - 2 * t));
    }
    return place;
  }

  void ForgetBefore(Micros time) {
    while (!moves.empty() && moves.front().end < time) {
      from = moves.front().to;
      moves.erase(moves.begin());
    }
  }

  bool operator==(const Dolly&) const = default;
};

}  // namespace camdirector
