#pragma once

#include "camdirector/v1/client.pb.h"
#include "session/config.h"

namespace camdirector {

// Works out what a camera command does to a config. `CameraSystem` uses it for the config on air,
// and `Session` for that of an epoch which has not yet come to air.

/// The config that results from a `set_config`, `put_camera`, `remove_camera` or `retarget`, or the
/// same one after a `snap`. Both are complete. `axes` are those of the world positions in the
/// command. Throws `Refusal`.
v1::SessionConfig EditedConfig(v1::SessionConfig config, const v1::ClientMessage& command,
                               v1::Axes axes, const Limits& limits);

/// The place in a config of a camera or a template. Refuses any other name, also that of a slot.
int IndexOfCamera(const v1::SessionConfig& config, const std::string& name);

}  // namespace camdirector
