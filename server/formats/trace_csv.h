#pragma once

#include "formats/match.h"
#include "formats/table_options.h"
#include "formats/text_file.h"

namespace camdirector {

/// Reads `time,entity,x,y,z`, with optional `qx,qy,qz,qw`, `tags`, `entity_height`,
/// `origin_share`, `eye_height` and `aim_qx` to `aim_qw`. Rows may be in any order.
Match ReadTrace(const TextFile& file, const TableOptions& options = {});

}  // namespace camdirector
