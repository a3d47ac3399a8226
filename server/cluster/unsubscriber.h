#pragma once

#include <deque>
#include <mutex>

#include "cluster/nats_connection.h"

namespace camdirector {

/// Ends one connection's subscriptions for `Bus` or `Store`, from any thread. nats.c 3.4.1 crashes
/// if one is freed while a message for it is being read, so each is kept until the connection has
/// gone on to a later message (https://github.com/nats-io/nats.c/pull/638).
class Unsubscriber {
 public:
  explicit Unsubscriber(const NatsConnection& connection) : connection_(connection) {}

  void End(NatsSubscription subscription);

  /// Closes the connection, and frees all that were kept.
  void Close();

 private:
  struct Ended {
    NatsSubscription subscription;
    uint64_t messages_begun;
  };

  uint64_t MessagesBegun() const;

  const NatsConnection& connection_;
  std::mutex mutex_;
  std::deque<Ended> ended_;
};

}  // namespace camdirector
