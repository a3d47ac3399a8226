#pragma once

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"
#include "rigs/stages.h"

namespace camdirector {

/// `camera` is complete, with its world positions in `axes`.
StageSettings StagesOf(const v1::CameraConfig& camera, const Rig& rig, Axes axes);

}  // namespace camdirector
