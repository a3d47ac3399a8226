#pragma once

#include <nats/nats.h>

#include <stdexcept>
#include <utility>

#include "cluster/cluster_options.h"

namespace camdirector {

// Wraps the nats.c library for `Bus` and `Store`: its errors, its objects and connecting.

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

  /// The out-parameter for the library call that makes the object.
  Object** out() { return &object_; }
  Object* get() const { return object_; }
  Object* operator->() const { return object_; }

 private:
  Object* object_ = nullptr;
};

using NatsConnection = NatsOwned<natsConnection, natsConnection_Destroy>;
using NatsMessage = NatsOwned<natsMsg, natsMsg_Destroy>;
using NatsSubscription = NatsOwned<natsSubscription, natsSubscription_Destroy>;

/// Connects, or throws `NatsError`. The connection then reconnects for ever, and buffers no
/// messages while it is down.
NatsConnection ConnectToNats(const ClusterOptions& options);

/// Throws `NatsError` unless the server that it has reached can keep leases on that many replicas.
/// It warns of one replica on servers that could keep more.
void CheckReplicas(const NatsConnection& connection, int replicas);

/// Logs that the library has stopped reconnecting, as it does when NATS refuses the credentials or
/// reports one of the account's limits.
void LogClosedForGood(const NatsConnection& connection);

std::string_view DataOf(const natsMsg* message);

/// The most bytes to put in one `Piece`.
size_t PieceBytesOn(const NatsConnection& connection);

}  // namespace camdirector
