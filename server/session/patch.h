#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/limits.h"

namespace camdirector {

// Changes to some keys of a table, which leave a colleague's changes to others alone. Each throws
// `Refusal`, and returns a table that is still to be completed and checked.

/// `axes` are those of the command's world positions, and `config_axes` those of the camera's.
v1::CameraConfig Patched(v1::CameraConfig camera, v1::PatchCamera patch, v1::Axes axes,
                         v1::Axes config_axes);

v1::Director Patched(v1::Director director, v1::PatchDirector patch);

}  // namespace camdirector
