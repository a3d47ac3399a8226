#pragma once

#include "math/vector.h"

namespace camdirector {

/// A direction with no roll.
struct YawPitch {
  double yaw = 0;    // degrees; positive turns right from forward
  double pitch = 0;  // degrees; positive looks down

  bool operator==(const YawPitch&) const = default;
};

struct Attitude {
  YawPitch aim;
  double roll = 0;  // degrees; positive lifts the right side
};

Quat RotationOf(YawPitch angles);
Quat RotationOf(YawPitch angles, double roll);

/// Straight up or down has roll 0.
Attitude AttitudeOf(const Quat& rotation);

/// `direction` need not be a unit vector. Straight up or down has yaw 0.
YawPitch AnglesOf(const Vec3& direction);

/// The turn from one heading to another the short way, -180 to 180 degrees.
double ShortTurn(double from_degrees, double to_degrees);

/// In degrees, 0 to 180. Neither vector need be a unit vector.
double AngleBetween(const Vec3& a, const Vec3& b);

/// A share of the least turn from one direction to another. Neither need be a unit vector. Between
/// opposites it turns about `axis`, a unit vector square to them.
Quat TurnBetween(const Vec3& from, const Vec3& to, const Vec3& axis, double share = 1);

/// Moves and turns at a steady rate, the short way round.
Pose Interpolate(const Pose& from, const Pose& to, double share);

Quat Slerp(const Quat& from, const Quat& to, double share);

}  // namespace camdirector
