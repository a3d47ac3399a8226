#pragma once

#include <string>

#include "world/level.h"

namespace camdirector {

// A level as NATS stores it. `LogWriter` writes levels; `TakeOver` and `TickReceiver` fetch them.

class Store;

/// Returns the bytes of a `node::StoredLevel`.
std::string SerializeLevel(const LevelMesh& mesh);

/// Returns null until the whole level has been stored. It waits for NATS, and throws `NatsError`.
std::shared_ptr<const Level> FetchLevel(Store& store, const std::string& session,
                                        const std::string& id);

}  // namespace camdirector
