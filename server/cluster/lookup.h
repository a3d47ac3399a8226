#pragma once

#include "cluster/lease.h"

namespace camdirector {

/// What NATS says of a session's lease, the right to run it. `ClusterRoom` calls `LookUp` when it
/// knows of no owner, or the owner has gone quiet.
struct Lookup {
  enum class Outcome : uint8_t {
    kFailed,
    kHeld,      // by another node, alive or not
    kVacant,    // there is no session
    kOrphaned,  // there is one, with no owner
    kAcquired,
  };

  Outcome outcome = Outcome::kFailed;
  uint64_t least_term = 0;  // the lowest term that an owner can have from now on
  std::shared_ptr<Lease> lease;
  bool has_log = false;
};

/// Reads a session's lease, and waits for NATS. With `may_own`, it acquires the lease of a session
/// that has no owner, and with `to_publish` also that of a new session. A lease whose term is
/// `abandoned` is one that this node no longer uses, and is released first. So is one that
/// this node acquired without hearing that it had.
Lookup LookUp(const Node& node, const std::string& session, bool may_own, bool to_publish,
              uint64_t abandoned);

}  // namespace camdirector
