#pragma once

#include "director/scene_builder.h"

namespace camdirector {

/// Where a scene starts with nobody present, adds roomy parts of the level as figures to look at,
/// each for a few seconds, until someone comes.
void AddScenery(const SceneSources& sources, Scene& scene);

}  // namespace camdirector
