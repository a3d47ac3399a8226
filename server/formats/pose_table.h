#pragma once

#include <string>

#include "math/axes.h"
#include "rigs/camera.h"

namespace camdirector {

inline constexpr std::string_view kPoseHeader =
    "time,x,y,z,qx,qy,qz,qw,fov,ortho_size,cut,subject\n";

struct PoseRow {
  Micros time{0};
  Pose pose;
  bool orthographic = false;
  double extent = 0;  // `ortho_size` if orthographic, and otherwise `fov`
  bool cut = false;
  std::string_view subject;
};

/// `origin` is the sum of the game's shifts. The row points into the picture.
PoseRow RowOf(Micros time, const Picture& picture, Axes axes, const Vec3& origin = Vec3(0));

/// One line of the pose table, with its line end.
std::string FormatPose(const PoseRow& row);

}  // namespace camdirector
