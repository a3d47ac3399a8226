#pragma once

#include "camdirector/v1/api.pb.h"
#include "session/tick_output.h"

namespace camdirector {

/// Fills in what a config says, as a role may know it.
void DescribeConfig(const v1::SessionConfig& config, v1::Role role, v1::SessionStatus& status);

/// Lists the cameras and outputs.
void DescribeFeeds(const v1::SessionConfig& config, const Feeds& feeds, v1::SessionStatus& status);

/// The same, with what a tick shows on them.
void DescribeTick(const TickOutput& tick, v1::SessionStatus& status);

}  // namespace camdirector
