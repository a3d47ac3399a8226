#pragma once

#include <string_view>

#include "formats/match.h"

namespace camdirector {

/// Four karts racing round a hilly figure of eight, in Unity's axes, with a few walls and
/// their overtakes as events. It is the same every time.
Match SimulateRace(Seconds length);

/// Cameras and a director for that race, in TOML.
std::string_view DemoConfig();

}  // namespace camdirector
