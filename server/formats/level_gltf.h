#pragma once

#include "formats/level_file.h"

namespace camdirector {

/// Takes the triangles of a glTF 2 file's scene, each where its node puts it. Buffers in other
/// files are read from its folder.
LevelFile ReadGltf(const TextFile& file, bool binary, size_t most_triangles);

}  // namespace camdirector
