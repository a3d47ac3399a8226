#pragma once

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"
#include "rigs/stages.h"

namespace camdirector {

// Turns a camera's framing, walls, confine and shake tables into the settings of its stages, for
// `SpecOf` in camera_spec.cpp.

/// `camera` is complete, with its world positions in `axes`.
StageSettings StagesOf(const v1::CameraConfig& camera, const Rig& rig, Axes axes);

}  // namespace camdirector
