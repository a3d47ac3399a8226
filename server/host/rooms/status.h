#pragma once

#include "camdirector/v1/api.pb.h"
#include "session/tick_output.h"

namespace camdirector {

inline bool MayReadConfig(v1::Role role) {
  return role == v1::ROLE_OPERATOR || role == v1::ROLE_PUBLISHER;
}

/// Lists the cameras and outputs.
void DescribeFeeds(const v1::SessionConfig& config, const Feeds& feeds, v1::SessionStatus& status);

/// The same, with what a tick shows on them.
void DescribeTick(const TickOutput& tick, v1::SessionStatus& status);

}  // namespace camdirector
