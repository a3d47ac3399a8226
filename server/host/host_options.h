#pragma once

#include "camdirector/v1/config.pb.h"
#include "session/limits.h"

namespace camdirector {

/// What a server applies to all of its sessions.
struct HostOptions {
  v1::SessionConfig default_config;  // for a publisher that brings none
  Limits limits;
};

}  // namespace camdirector
