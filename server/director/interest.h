#pragma once

#include "director/scene_builder.h"

namespace camdirector {

/// From 1 for two subjects that touch, through a half at `battle_range`.
inline double Nearness(double metres, const DirectorSettings& settings) {
  return 1 / (1 + metres * metres / (settings.battle_range * settings.battle_range));
}

/// Says how much each figure is worth watching in each cell, and why.
void WeighInterest(const SceneSources& sources, Scene& scene);

}  // namespace camdirector
