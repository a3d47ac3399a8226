#pragma once

#include "camdirector/v1/client.pb.h"
#include "director/switcher.h"
#include "session/camera_table.h"

namespace camdirector {

/// The config is the table's.
OutputSpec SpecOfOutput(const CameraTable& table, const std::string& name);

/// Empty if the command leaves it to the config's rules.
std::optional<Transition> TransitionOf(const v1::Take& take);

}  // namespace camdirector
