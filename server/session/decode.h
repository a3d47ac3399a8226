#pragma once

#include <string_view>
#include <vector>

#include "camdirector/v1/client.pb.h"
#include "math/axes.h"
#include "rigs/steering.h"
#include "session/limits.h"
#include "world/entity.h"

namespace camdirector {

// Checks the values in clients' messages, and brings them into the core's axes and types. `Intake`
// and the camera commands use it, as do the host's checks and the readers of ticks and inputs.

struct Transform {
  EntityId id = 0;
  Pose pose;
  bool teleported = false;
  bool guessed_teleport = false;
  bool guessed_rotation = false;
  std::optional<Quat> aim;
};

Micros DecodeTime(int64_t microseconds);
Vec3 DecodePosition(const v1::Vec3& position, Axes axes, std::string_view what);
EntityInfo DecodeInfo(const v1::Spawn& spawn, Axes axes, const Limits& limits);
Steering DecodeSteering(const v1::Steer& steer);

/// Leaves the time to the caller, since its default depends on the sender.
GameEvent DecodeEvent(const v1::Event& event, Axes axes, const Limits& limits);

/// Replaces `transforms`. Without rotations in the snapshot, each has the identity.
void DecodeSnapshot(const v1::Snapshot& snapshot, Axes axes, std::vector<Transform>& transforms);

}  // namespace camdirector
