#pragma once

#include <functional>

#include "camdirector/v1/client.pb.h"
#include "formats/match.h"
#include "math/axes.h"

namespace camdirector {

/// Says a match in the messages that its game would have sent, in the match's own axes. Gaps become
/// despawns, steps far out of line become teleports, and missing rotations face the way of travel.
/// `publish` and `render` both go through here, so they agree.
void PlayMatch(const Match& match, Axes axes,
               const std::function<void(const v1::ClientMessage&)>& send);

}  // namespace camdirector
