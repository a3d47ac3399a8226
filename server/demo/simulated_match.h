#pragma once

#include <string_view>

#include "formats/match.h"

namespace camdirector {

/// Six karts racing round the circuit, in Unity's axes, with their overtakes as events. It is the
/// same every time.
Match SimulateRace(Seconds length);

/// A camera of each rig, and a director, for that race, in TOML.
std::string_view DemoConfig();

}  // namespace camdirector
