#pragma once

#include <string>

#include "world/level.h"

namespace camdirector {

class Store;

/// As a `StoredLevel`.
std::string SerializeLevel(const LevelMesh& mesh);

/// Null if all of it has not been stored yet. It waits for NATS, and throws `NatsError`.
std::shared_ptr<const Level> FetchLevel(Store& store, const std::string& session,
                                        const std::string& id);

}  // namespace camdirector
