#pragma once

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"
#include "rigs/camera.h"

namespace camdirector {

// Turns a camera's config into the rigs layer's types. `CameraTable`, `Replays` and `Watcher` build
// cameras with it, and the checks of configs and peers use its parts.

/// `camera` is complete, with its world positions in `axes`.
CameraSpec SpecOf(const v1::CameraConfig& camera, Axes axes);

/// A new rig of a complete camera, to ask what it can do.
std::unique_ptr<Rig> RigOf(const v1::CameraConfig& camera);

Lens LensOf(const v1::Lens& lens);
TargetFilter FilterOf(const v1::Targets& targets);

}  // namespace camdirector
