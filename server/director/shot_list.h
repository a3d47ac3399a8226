#pragma once

#include "director/editor.h"
#include "director/plan.h"

namespace camdirector {

/// Turns a clip into directions for a camera, with the reason for it.
PlannedShot ShotOf(const Clip& clip, const Scene& scene);

}  // namespace camdirector
