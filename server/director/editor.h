#pragma once

#include <optional>
#include <span>

#include "director/camera_handle.h"
#include "director/coverage.h"

namespace camdirector {

/// A shot that has ended, as far as the rules of cutting care.
struct Angle {
  CameraHandle camera;  // empty for a free place
  Vec3 eye{0};
};

/// The shot that is on air as a scene starts.
struct OnAir {
  int age = 0;  // cells
  std::optional<Angle> before;
};

struct Clip {
  const Coverage* coverage;
  int first;  // cell
  int end;    // past the last cell
  bool cut;   // it does not go on from the shot on air
};

/// Cuts a scene together from its coverages, for the most worth within the rules of film grammar.
/// `on_air` is empty if there is no shot yet. With `holds` it never cuts. There is a coverage.
std::vector<Clip> Edit(const Scene& scene, std::span<const Coverage> coverages,
                       const std::optional<OnAir>& on_air, bool holds,
                       const DirectorSettings& settings);

}  // namespace camdirector
