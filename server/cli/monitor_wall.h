#pragma once

#include <span>
#include <string>

#include "camdirector/spectator.h"
#include "formats/level_file.h"

namespace camdirector {

/// Draws what each camera sees as text, three to a row, within 80 columns. Entities are their
/// initials, over dots on the ground. Poses are in Unity's axes.
std::string DrawMonitorWall(std::span<const client::Sampled> views,
                            std::span<const client::Entity> entities, const LevelFile& level);

}  // namespace camdirector
