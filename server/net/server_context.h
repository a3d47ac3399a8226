#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "host/rooms/registry.h"
#include "host/segments/segment_store.h"
#include "net/gate.h"
#include "net/write_queue.h"

namespace camdirector {

class Connection;

/// What a `Server`'s connections and HTTP routes share: the registry of rooms, the gate, the write
/// queues and the list of open connections. Any thread may call it.
class ServerContext {
 public:
  ServerContext(Registry& registry, SegmentStore& segments, Gate gate)
      : registry_(registry), segments_(segments), gate_(std::move(gate)) {}

  Registry& registry() { return registry_; }
  SegmentStore& segments() { return segments_; }
  Usage& usage() { return registry_.usage(); }
  const Limits& limits() const { return registry_.options().limits; }
  const Gate& gate() const { return gate_; }

  /// The write queue of the thread that an executor runs on.
  WriteQueue& WriteQueueOf(const asio::any_io_executor& executor);

  /// Lists a new connection. Returns false once the server is stopping, or has far more sockets
  /// than it could admit.
  bool Add(const std::shared_ptr<Connection>& connection);

  /// Counts a connection that has passed the gate. Strangers who never do cannot fill the server.
  /// Throws `Refusal` if it is full.
  void CountAdmitted(const Connection* connection);
  size_t admitted() const { return admitted_; }

  void Remove(const Connection* connection);
  void StopConnections();

 private:
  struct Entry {
    std::weak_ptr<Connection> connection;
    bool admitted = false;
  };

  Registry& registry_;
  SegmentStore& segments_;
  Gate gate_;
  std::mutex mutex_;
  std::unordered_map<const Connection*, Entry> connections_;
  std::map<const asio::io_context*, WriteQueue> write_queues_;
  std::atomic<size_t> admitted_ = 0;
  bool stopped_ = false;
};

}  // namespace camdirector
