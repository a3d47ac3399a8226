#include "cluster/lookup.h"

#include <spdlog/spdlog.h>

#include "cluster/bus.h"
#include "cluster/store.h"

namespace camdirector {

Lookup LookUp(const Node& node, const std::string& session, LookupOrder order) {
  using Outcome = Lookup::Outcome;
  // Once the room's subscriptions are sent, it will hear of any owner that comes after this lookup.
  node.bus.AwaitSent();
  std::shared_ptr<Lease> lease;
  bool acquiring = false;
  try {
    Store::LeaseEntry found = node.store.FindLease(session);
    if (found.held && (found.term == order.abandoned || (order.in_doubt && found.ours_unused))) {
      node.store.ReleaseLease(session, found.revision);
      found = node.store.FindLease(session);
    }
    if (found.held) return {Outcome::kHeld, found.term};
    if (!(order.may_own && order.to_publish)) {
      if (!node.store.HasLog(session, order.has_clients)) return {Outcome::kVacant, found.term};
      if (!order.may_own) return {Outcome::kOrphaned, found.term};
    }
    const WallTime asked = WallClock::now();
    acquiring = true;
    const std::optional<uint64_t> term = node.store.AcquireLease(session, found.revision);
    if (!term) return {Outcome::kHeld, found.term};
    lease = std::make_shared<Lease>(node, session, *term, asked);
    return {Outcome::kAcquired, *term, lease, node.store.HasLog(session, order.has_clients)};
  } catch (const NatsError& error) {
    spdlog::debug("session {}: {}", session, error.what());
    if (lease) lease->Release();
    return {.in_doubt = acquiring};
  }
}

}  // namespace camdirector
