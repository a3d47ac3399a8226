#pragma once

#include "world/world_view.h"

namespace camdirector {

/// A subject's own view: from its eyes, along its aim or else the way that it faces. Flicks are
/// rounded off by a mean over time, which has no lag where the view sees a little way ahead.
/// `usual_height` is for a subject that gives no height, in metres.
Pose ViewFromEyes(const Actor& subject, double usual_height, const WorldView& world);

}  // namespace camdirector
