#pragma once

#include "camdirector/v1/client.pb.h"
#include "director/switcher.h"
#include "session/camera_table.h"

namespace camdirector {

// Turns an output's config, and a `take`, into the director layer's types for `CameraSystem`.

/// The spec of the output with a name, under the table's config.
OutputSpec SpecOfOutput(const CameraTable& table, const std::string& name);

/// The settings of `program`'s director, or else the default ones, without configured cameras.
DirectorSettings DirectorOfProgram(const v1::SessionConfig& config);

/// Empty if the command leaves it to the config's rules.
std::optional<Transition> TransitionOf(const v1::Take& take);

}  // namespace camdirector
