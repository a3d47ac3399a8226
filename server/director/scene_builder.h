#pragma once

#include "director/memory.h"
#include "director/scene.h"
#include "world/obstacles.h"

namespace camdirector {

struct SceneSources {
  const WorldView& world;  // with the director's foresight
  const Obstacles& walls;
  std::span<const WeighedEvent> events;
  const DirectorSettings& settings;
  const Restriction& restriction;
  const Memory& memory;
  EntityId on_air;  // the subject, or 0
};

/// Picks the figures that matter from `start` to the horizon, and says where they will be.
Scene BuildScene(const SceneSources& sources, Micros start);

}  // namespace camdirector
