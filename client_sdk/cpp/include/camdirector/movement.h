#pragma once

// The player's half of an orbit camera.

#include "camdirector/types.h"

namespace camdirector::client {

struct Movement {
  Vec3 direction;        // a level unit vector in world space; zero if the stick is centred
  double magnitude = 0;  // 0 to 1, for blending walk and run
};

/// Reads a left stick relative to the camera's yaw: `stick_y` moves away from the camera, and
/// `stick_x` to its right.
Movement MoveRelativeTo(const Pose& camera, double stick_x, double stick_y);

/// Turns an entity's facing about the vertical towards a direction, the short way.
Quat TurnTowards(const Quat& facing, const Vec3& direction, Axes axes,
                 std::chrono::duration<double> elapsed, double degrees_per_second = 360);

}  // namespace camdirector::client
