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
  bool in_doubt = false;  // it failed, but may have acquired the lease
};

/// What a room wants of a lookup.
struct LookupOrder {
  bool may_own = false;      // acquire the lease of a session that has no owner
  bool to_publish = false;   // and also that of a new session
  bool has_clients = false;  // a log that does not answer makes this node unready
  uint64_t abandoned = 0;    // a term that this node no longer uses, whose lease is released first
  bool in_doubt = false;     // release a lease that a failed lookup has acquired, too
};

/// Reads a session's lease, and waits for NATS.
Lookup LookUp(const Node& node, const std::string& session, LookupOrder order);

}  // namespace camdirector
