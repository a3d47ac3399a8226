#pragma once

#include <vector>

#include "camdirector/v1/client.pb.h"
#include "formats/table_options.h"
#include "formats/text_file.h"
#include "math/game_time.h"

namespace camdirector {

/// Sticks that are held from a time until the camera's next row.
struct InputRow {
  Micros time{0};
  v1::Steer steer;
};

/// Reads `time,camera,look_x,look_y,move_x,move_y,move_z,zoom` for the cameras of a config, and
/// returns the rows by time.
std::vector<InputRow> ReadInputs(const TextFile& file, const v1::SessionConfig& config,
                                 const TableOptions& options = {});

}  // namespace camdirector
