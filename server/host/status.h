#pragma once

#include "camdirector/v1/api.pb.h"
#include "session/tick_output.h"

namespace camdirector {

/// Fills in what a config says, as a role may know it.
void DescribeConfig(const v1::SessionConfig& config, v1::Role role, v1::SessionStatus& status);

/// Fills in what a tick shows.
void DescribeTick(const TickOutput& tick, v1::SessionStatus& status);

}  // namespace camdirector
