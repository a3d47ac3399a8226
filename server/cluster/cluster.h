#pragma once

#include <memory>

#include "cluster/cluster_options.h"
#include "host/rooms/registry.h"

namespace camdirector {

/// Sessions shared with every other server on the same NATS. Throws `std::runtime_error`, naming
/// the flag to blame, if that cannot be reached or used. A process has at most one.
std::unique_ptr<Hosting> HostOnNats(const ClusterOptions& options, Registry& registry);

}  // namespace camdirector
