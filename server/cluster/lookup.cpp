#include "cluster/lookup.h"

#include <spdlog/spdlog.h>

#include "cluster/bus.h"
#include "cluster/store.h"

namespace camdirector {

Lookup LookUp(const Node& node, const std::string& session, bool may_own, bool to_publish,
              uint64_t abandoned) {
  using Outcome = Lookup::Outcome;
  // Once the room's subscriptions are sent, it will hear of any owner that comes after this lookup.
  node.bus.AwaitSent();
  std::shared_ptr<Lease> lease;
  try {
    const Store::LeaseEntry found = node.store.FindLease(session);
    if (found.held && (found.term == abandoned || found.ours_unused)) {
      node.store.ReleaseLease(session, found.revision);
      return LookUp(node, session, may_own, to_publish, 0);
    }
    if (found.held) return {Outcome::kHeld, found.term};
    if (!(may_own && to_publish)) {
      if (!node.store.HasLog(session)) return {Outcome::kVacant, found.term};
      if (!may_own) return {Outcome::kOrphaned, found.term};
    }
    const WallTime asked = WallClock::now();
    const std::optional<uint64_t> term = node.store.AcquireLease(session, found.revision);
    if (!term) return {Outcome::kHeld, found.term};
    lease = std::make_shared<Lease>(node, session, *term, asked);
    return {Outcome::kAcquired, *term, lease, node.store.HasLog(session)};
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", session, error.what());
    if (lease) lease->Release();
    return {};
  }
}

}  // namespace camdirector
