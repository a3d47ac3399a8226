#pragma once

#include "camdirector/v1/client.pb.h"
#include "math/axes.h"
#include "session/limits.h"
#include "world/level.h"

namespace camdirector {

/// Checks and collects the parts of a level. `Intake` keeps one for each sender that uploads a
/// level, and cli/load.cpp checks level files with one.
class LevelUpload {
 public:
  /// Takes one part, and returns the mesh once the last has come. A part that it refuses is not
  /// taken, so the parts after it are refused too. `axes` are the sender's.
  std::optional<LevelMesh> Add(const v1::SetLevel& part, Axes axes, const Limits& limits);

  size_t bytes() const { return mesh_.bytes(); }

 private:
  LevelMesh Finish();

  LevelMesh mesh_;  // with its triangles as they came, and its volumes in the world's axes
  std::vector<Stops> stops_;  // for each triangle
  uint32_t next_part_ = 0;
};

}  // namespace camdirector
