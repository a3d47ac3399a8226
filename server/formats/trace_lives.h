#pragma once

#include <vector>

#include "formats/match.h"
#include "math/axes.h"

namespace camdirector {

/// A row of a trace, with what a game would have said outright.
struct LifePoint {
  Micros time{0};
  Pose pose;  // in the trace's axes
  uint32_t tags = 0;
  bool teleported = false;
  bool last = false;  // the entity is absent after it
};

/// One point for each of the entity's rows.
std::vector<LifePoint> MarkLives(const TraceEntity& entity, Axes axes);

}  // namespace camdirector
