#pragma once

#include "director/director_settings.h"
#include "director/plan.h"
#include "math/calm_path.h"
#include "rigs/camera.h"

namespace camdirector {

/// A director's own camera. It rides a shot's dolly, and plans its pan, tilt and zoom so that they
/// are calm and have the right subjects in frame.
class FreeCamera {
 public:
  /// `cut` starts the shot.
  const Picture& Update(const PlannedShot& shot, bool cut, const WorldView& world,
                        Seconds tick_length, const DirectorSettings& settings);
  const Picture& picture() const { return picture_; }

 private:
  void Plan(const PlannedShot& shot, const Outlook& outlook, const WorldView& world,
            const DirectorSettings& settings);
  void NoteSubject(const PlannedShot& shot, const WorldView& world, double height);

  CalmPath yaw_;  // unwrapped
  CalmPath pitch_;
  CalmPath zoom_;  // the logarithm to base 2 of the lens's slope
  Micros planned_{0};
  Picture picture_;
};

}  // namespace camdirector
