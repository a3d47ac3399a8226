#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "camdirector/types.h"
#include "camdirector/v1/client.pb.h"

namespace camdirector::client {

/// Why a level cannot be sent, if it cannot.
std::optional<std::string> FaultInLevel(size_t vertices, std::span<const uint32_t> triangles,
                                        const LevelDetails& details = {});

/// Messages of at most 700 kB, each with the vertices that its triangles use. The first has the
/// volumes.
std::vector<v1::ClientMessage> SplitLevel(std::span<const Vec3> vertices,
                                          std::span<const uint32_t> triangles,
                                          const LevelDetails& details = {});

}  // namespace camdirector::client
