#pragma once

#include "formats/match.h"
#include "formats/text_file.h"

namespace camdirector {

/// Reads `time,entity,x,y,z`, with optional `qx,qy,qz,qw` and `tags`. Rows may be in any order.
Match ReadTrace(const TextFile& file);

}  // namespace camdirector
