#pragma once

#include <stdexcept>

#include "director/camera_handle.h"
#include "director/feeds.h"
#include "rigs/camera.h"

namespace camdirector {

/// Every camera's picture on one tick, for the outputs to choose from.
struct CameraBank {
  const Feeds& feeds;
  std::span<const CameraHandle> cameras;
  std::span<const Picture> pictures;
  CameraHandle own;                      // stands for the camera of the output's director
  const Picture* own_picture = nullptr;  // null unless that camera has a shot

  /// Null if the camera has been removed.
  const Picture* Find(const CameraHandle& camera) const {
    if (const std::optional<size_t> place = camera.place()) return &pictures[*place];
    return camera == own ? own_picture : nullptr;
  }

  /// For a camera that must be there. If it is not, the session fails and not the server.
  const Picture& At(const CameraHandle& camera) const {
    if (const Picture* picture = Find(camera)) return *picture;
    throw std::logic_error("an output chose camera " + camera.name() + ", which is gone");
  }

  /// The first camera whose subject is that entity. Empty if there is none.
  CameraHandle Filming(EntityId subject) const {
    for (size_t place = 0; subject != 0 && place < cameras.size(); ++place) {
      if (pictures[place].subject == subject) return cameras[place];
    }
    return {};
  }

  bool HasTarget(const CameraHandle& camera) const {
    const Picture* picture = Find(camera);
    return picture != nullptr && !picture->target_lost;
  }
};

}  // namespace camdirector
