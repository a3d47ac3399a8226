#pragma once

#include <nats/nats.h>

#include <stdexcept>
#include <utility>

#include "cluster/cluster_options.h"

namespace camdirector {

/// NATS failed, or did not answer in time. The call may or may not have had its effect.
class NatsError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws `NatsError`, saying what was being done, unless the status is OK.
void CheckNats(natsStatus status, std::string_view doing);

/// Owns one of the library's objects.
template <typename Object, void (*Destroy)(Object*)>
class NatsOwned {
 public:
  NatsOwned() = default;
  NatsOwned(NatsOwned&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  NatsOwned& operator=(NatsOwned&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~NatsOwned() { Destroy(object_); }

  /// For the call that makes it.
  Object** out() { return &object_; }
  Object* get() const { return object_; }
  Object* operator->() const { return object_; }

 private:
  Object* object_ = nullptr;
};

using NatsConnection = NatsOwned<natsConnection, natsConnection_Destroy>;
using NatsMessage = NatsOwned<natsMsg, natsMsg_Destroy>;
using NatsSubscription = NatsOwned<natsSubscription, natsSubscription_Destroy>;

/// Once made, it reconnects for ever, and keeps nothing to send meanwhile. Throws `NatsError`.
NatsConnection ConnectToNats(const ClusterOptions& options);

/// Throws `NatsError` unless the server that it has reached can keep leases on several replicas.
void CheckMayReplicate(const NatsConnection& connection);

/// The library gives up when NATS refuses its credentials, or reports a limit of the account's.
void LogClosedForGood(const NatsConnection& connection);

std::string_view DataOf(const natsMsg* message);

/// The most bytes to put in one `Piece`.
size_t PieceBytesOn(const NatsConnection& connection);

}  // namespace camdirector
