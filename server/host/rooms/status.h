#pragma once

#include "camdirector/v1/api.pb.h"
#include "session/session.h"

namespace camdirector {

// Fills in the `SessionStatus` that the HTTP API serves. `SessionHost::Describe` builds it with
// these, and the API also asks `MayReadConfig`.

inline bool MayReadConfig(v1::Role role) {
  return role == v1::ROLE_OPERATOR || role == v1::ROLE_PUBLISHER;
}

/// Fills in the config, and what an export adds to it.
void DescribeConfig(const Session& session, v1::SessionStatus& status);

/// Lists the cameras and outputs.
void DescribeFeeds(const v1::SessionConfig& config, const Feeds& feeds, v1::SessionStatus& status);

/// Lists the cameras and outputs, with the tick's time and what it shows on each.
void DescribeTick(const TickOutput& tick, v1::SessionStatus& status);

}  // namespace camdirector
