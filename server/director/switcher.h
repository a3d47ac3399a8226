#pragma once

#include <string>
#include <string_view>

#include "rigs/camera.h"

namespace camdirector {

inline constexpr std::string_view kProgram = "program";

/// A switched output: shows one camera at a time, and numbers its own shots.
class Switcher {
 public:
  /// Cuts to a camera on the next tick.
  void Take(std::string camera) { camera_ = std::move(camera); }
  const std::string& camera() const { return camera_; }

  /// `source` is this tick's picture of `camera()`.
  Picture Update(const Picture& source);

 private:
  std::string camera_;
  std::string shown_;  // on the last tick; empty before the first
  uint32_t shot_number_ = 0;
};

}  // namespace camdirector
