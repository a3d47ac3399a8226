#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <string>

#include "camdirector/v1/client.pb.h"
#include "math/game_time.h"
#include "math/rotation.h"
#include "session/refusal.h"
#include "world/entity.h"

namespace camdirector {

using ::testing::HasSubstr;

/// From Protobuf's text format, such as `take { camera: 'a' }`.
v1::ClientMessage Message(const std::string& text);

v1::ClientMessage SnapshotMessage(double seconds, const std::map<EntityId, Pose>& poses);

/// A config with one camera, `main`, that targets the tag `hero`.
std::string OneCamera(const std::string& keys);
inline const std::string kFollow = OneCamera("follow = {}");

Pose At(double x, double y, double z, double yaw = 0);
double DegreesBetween(const Quat& a, const Quat& b);
double YawOf(const Pose& pose);

MATCHER_P2(IsNear, expected, tolerance,
           fmt::format("is within {} of ({}, {}, {})", tolerance, expected.x, expected.y,
                       expected.z)) {
  *result_listener << fmt::format("it is ({}, {}, {})", arg.x, arg.y, arg.z);
  return std::hypot(arg.x - expected.x, arg.y - expected.y, arg.z - expected.z) <= tolerance;
}

/// What an action throws, or "nothing thrown".
template <typename Action>
std::string ErrorOf(const Action& action) {
  try {
    action();
  } catch (const Refusal& refusal) {
    return refusal.what();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "nothing thrown";
}

}  // namespace camdirector
