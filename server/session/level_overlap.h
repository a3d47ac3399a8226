#pragma once

#include "world/level.h"

namespace camdirector {

// Measures how much a level's triangles overlap, so that `LevelUpload` can refuse a level that
// would be too slow to search.

/// Estimates, from a sample, how many triangles' bounding boxes hold the middle of a triangle. A
/// quarter of the triangles have that many or more. An index cannot tell such triangles apart, so
/// each query of the level there has to try them all.
size_t OverlapOf(const LevelMesh& mesh);

}  // namespace camdirector
