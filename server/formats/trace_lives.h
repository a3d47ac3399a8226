#pragma once

#include <vector>

#include "formats/match.h"
#include "math/axes.h"

namespace camdirector {

/// A row of a trace, with what a game would have said outright.
struct LifePoint {
  Micros time{0};
  Pose pose;  // in the axes that the trace is read in, and their unit
  uint32_t tags = 0;
  bool teleported = false;
  bool guessed_rotation = false;
  TraceBody body;     // in that unit
  bool last = false;  // the entity is absent after it
  std::optional<Quat> aim;
};

/// One point for each of the entity's rows.
std::vector<LifePoint> MarkLives(const TraceEntity& entity, Axes axes,
                                 const TraceReading& reading = {});

/// Says if entities seem to go on their way through gaps in their rows, which count as absence.
std::optional<std::string> WarningOfGaps(const Match& match);

}  // namespace camdirector
