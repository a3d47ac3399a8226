#pragma once

#include "formats/level_file.h"

namespace camdirector {

/// Takes the vertices and faces of a Wavefront OBJ file, and nothing else.
LevelFile ReadObj(const TextFile& file, size_t most_triangles);

}  // namespace camdirector
