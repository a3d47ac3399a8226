#pragma once

#include <memory>

#include "cluster/cluster_options.h"
#include "host/rooms/registry.h"

namespace camdirector {

// The cluster's entry point, which `Server` calls when it is given `--nats`.

/// Returns a `Hosting` that shares sessions with every other server on the same NATS. A process has
/// at most one. Throws `std::runtime_error`, naming the flag to blame, if NATS cannot be used.
std::unique_ptr<Hosting> HostOnNats(const ClusterOptions& options, Registry& registry);

}  // namespace camdirector
