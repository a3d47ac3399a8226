#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "cluster/nats_connection.h"
#include "cluster/pieces.h"
#include "cluster/unsubscriber.h"
#include "host/common/wall_time.h"

namespace camdirector {

/// Carries messages of any size between nodes over NATS, in order, and each at most once. A node's
/// rooms, owners and leases share one. Any thread may call it; only `AwaitSent` and `Close` wait.
class Bus {
 public:
  /// Runs on the library's thread, and must not call the bus.
  using Handler = std::function<void(std::string)>;

  /// Dropping this ends the subscription: its handler is never called afterwards.
  using Subscription = std::shared_ptr<void>;

  /// Throws `NatsError`.
  explicit Bus(const ClusterOptions& options);

  ~Bus() { Close(); }

  /// Replaces this node's earlier subscription to the subject.
  Subscription Subscribe(const std::string& subject, Handler handler);

  /// A message that cannot be sent by its deadline is dropped.
  void Publish(std::string subject, const google::protobuf::MessageLite& message,
               WallTime deadline = kNever);
  void PublishBytes(std::string subject, std::string message, WallTime deadline) {
    Add({std::move(subject), std::move(message), deadline});
  }

  /// Waits up to 0.5 s until every earlier message and subscription has been sent or dropped.
  void AwaitSent();

  /// When NATS was last reconnected: the clock's zero if it was never lost, `kNever` while it is.
  WallTime connected_since() const { return connected_since_; }
  bool connected() const { return connected_since() != kNever; }

  /// Sends what it can, disconnects, and waits a little for the library to have done with it.
  void Close();

 private:
  struct Order {
    std::string subject;
    std::optional<std::string> message;  // absent for a change of subscription
    WallTime deadline = kNever;
  };

  struct Listener {
    uint64_t number;
    Handler handler;
    std::map<uint64_t, Assembler> unfinished;  // by sender
  };

  static void OnMessage(natsConnection* connection, natsSubscription* subscription,
                        natsMsg* message, void* bus);
  static void OnDrained(void* bus);
  void Add(Order order);
  void Run();
  void CheckConnection();
  void Carry(const Order& order);
  void Resubscribe(const std::string& subject);
  void CountUntilDrained(natsSubscription* subscription);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Order> orders_;
  size_t waiting_bytes_ = 0;
  uint64_t added_ = 0;
  uint64_t carried_ = 0;
  size_t undrained_ = 0;  // subscriptions that the library's thread may yet deliver to
  bool closing_ = false;

  std::mutex listeners_mutex_;
  std::map<std::string, Listener, std::less<>> listeners_;
  uint64_t listeners_made_ = 0;

  // Any call on a connection can block, so only this thread makes them.
  NatsConnection connection_;
  Unsubscriber unsubscriber_{connection_};
  natsConnStatus status_ = NATS_CONN_STATUS_CONNECTED;
  std::map<std::string, NatsSubscription> subscriptions_;
  size_t piece_bytes_ = PieceBytesOn(connection_);
  uint64_t sender_ = RandomNumber();
  uint64_t serial_ = 0;
  std::atomic<WallTime> connected_since_ = WallTime();
  std::thread thread_;
};

}  // namespace camdirector
