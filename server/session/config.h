#pragma once

#include "director/camera_bank.h"
#include "math/game_time.h"
#include "session/settings.h"

namespace camdirector {

// Checks and completes a session's config, and answers questions about one, for `Session` and for
// the layers above that read configs. A config is complete once it has passed the checks and has
// every default filled in.

/// Checks a config, and fills in every default.
v1::SessionConfig CompleteConfig(v1::SessionConfig config, const Limits& limits);

/// Checks one camera, and fills in every default. Keys in errors start with `key`.
v1::CameraConfig CompleteCamera(v1::CameraConfig camera, const Limits& limits,
                                const std::string& key = "camera");

/// Refuses too many cameras, a name used twice, a name of no camera, and foresight past the delay.
void CheckWhole(const v1::SessionConfig& config, const Limits& limits);

/// `program` and `preview` are the first two outputs.
Feeds FeedsOf(const v1::SessionConfig& config);
size_t CountFeeds(const v1::SessionConfig& config);

/// How many seconds behind the game a role watches.
double DelayFor(v1::Role role, const v1::SessionConfig& config);

/// The `replay_window` of a config that gives none, in seconds.
double DefaultReplayWindow(const v1::SessionConfig& config);

bool SpectatorsGetGameData(const v1::SessionConfig& config);

Micros ForesightOf(const v1::Director& director, const v1::SessionConfig& config);

/// The longest foresight of any camera or director.
Micros LongestForesight(const v1::SessionConfig& config);

/// Unspecified axes are Unity's.
Axes AxesOf(v1::Axes axes);

/// The camera or template with a name. Null if there is none.
const v1::CameraConfig* FindCamera(const v1::SessionConfig& config, std::string_view name);

/// A refusal that lists the cameras there are.
Refusal NoSuchCamera(const v1::SessionConfig& config, std::string_view name);

}  // namespace camdirector
