#pragma once

#include <array>
#include <span>

#include "director/body.h"
#include "math/rotation.h"
#include "rigs/shot.h"
#include "world/obstacles.h"

namespace camdirector {

// What it takes for a viewer to see a subject, which is taken for an upright figure.

inline constexpr double kHeadShare = 0.86;  // of its height
inline constexpr double kChestShare = 0.52;
inline constexpr double kSmallestSize = 0.08;  // of the frame's height

/// The share of the frame in which a director holds the participants of an event.
inline constexpr double kEventArea = 0.8;

/// From this importance on, an event is a key moment.
inline constexpr double kKeyImportance = 0.7;

/// Times before an event at which its participants must be seen.
inline constexpr std::array kRunUp{Micros(500'000), Micros(150'000)};

/// Whether no wall and no other figure is between an eye and a point.
bool IsClear(const Obstacles& walls, const Vec3& eye, const Vec3& point,
             std::span<const Body> others);

/// Whether its head or chest is in plain view, well inside the frame, at a size that can be read.
/// One through whose eyes the camera looks counts as seen.
bool IsSeen(const Shot& shot, const Obstacles& walls, const Body& body,
            std::span<const Body> others);

/// What one frame must span to show some figures.
struct Spread {
  YawPitch low;
  YawPitch high;
  double least_slope = 0;  // of a lens that holds them all, and not too large
  double most_slope = 0;   // of one that leaves none too small

  YawPitch middle() const { return {(low.yaw + high.yaw) / 2, (low.pitch + high.pitch) / 2}; }
};

/// `bodies` is not empty. They are to lie in `area` of the frame. Yaws are within 180 degrees of
/// the first's.
Spread SpreadOf(const Vec3& eye, std::span<const Body> bodies, double aspect, double area);

}  // namespace camdirector
