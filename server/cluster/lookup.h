#pragma once

#include "cluster/lease.h"

namespace camdirector {

/// What NATS says of a session that this node hears nothing from.
struct Lookup {
  enum class Outcome : uint8_t {
    kFailed,
    kHeld,      // by another node, alive or not
    kVacant,    // there is no session
    kOrphaned,  // there is one, with no owner
    kAcquired,
  };

  Outcome outcome = Outcome::kFailed;
  uint64_t least_term = 0;  // that an owner can have from now on
  std::shared_ptr<Lease> lease;
  bool has_log = false;
};

/// If `may_own`, it acquires the lease of an orphan, and with `to_publish` that of a new session
/// too. It waits for NATS.
/// A lease with the term `abandoned` is one that this node no longer uses, and is released.
Lookup LookUp(const Node& node, const std::string& session, bool may_own, bool to_publish,
              uint64_t abandoned);

}  // namespace camdirector
