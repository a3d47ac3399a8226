#pragma once

#include "formats/level_file.h"

namespace camdirector {

/// A place on a figure of eight with a bridge, facing the way of the race. `angle` goes once round
/// in 2 pi, and `right` is in metres from the middle of the road.
Pose OnCircuit(double angle, double right);

/// Its road, barriers, bridge and buildings, in Unity's axes.
LevelFile CircuitLevel();

}  // namespace camdirector
