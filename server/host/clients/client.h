#pragma once

#include "host/clients/outbox.h"
#include "session/refusal.h"

namespace camdirector {

/// A connection as a room sees it: `SessionHost` and `Audiences` queue messages on it, and the net
/// layer's `Connection` implements it. Any thread may call it.
class Client {
 public:
  virtual ~Client() = default;

  /// Queued messages go out at the next `Flush`, so that a tick's messages share a write.
  void Queue(const v1::ServerMessage& message) { Queue(Serialize(message, carrier_)); }
  void Queue(Bytes bytes, uint32_t poses = 0);

  // A slow reader may miss poses and entity frames. `tick` is as for `Outbox::PushFrame`.
  void QueuePose(Bytes bytes, uint64_t tick) { QueueFrame(std::move(bytes), tick, true); }
  void QueueEntities(Bytes bytes, uint64_t tick) { QueueFrame(std::move(bytes), tick, false); }

  void Flush();

  /// Sends what is queued, then the reason, and closes.
  void Close(const Refusal& reason);

  Carrier carrier() const { return carrier_; }
  Outbox& outbox() { return outbox_; }

 protected:
  /// Call this before the client is handed to a room.
  void set_carrier(Carrier carrier) { carrier_ = carrier; }

  /// Called when the outbox has messages to send and its writer is idle.
  virtual void Wake() = 0;

  /// Called once the closing message has been queued.
  virtual void OnClosing(const Refusal& reason) = 0;

  virtual void OnSkipped(size_t /*poses*/) {}

 private:
  void QueueFrame(Bytes bytes, uint64_t tick, bool is_pose);

  Outbox outbox_;
  Carrier carrier_ = Carrier::kTcp;
};

/// A client with no socket, which reads its messages on the thread that flushes them. `OwnerLinks`
/// and the HTTP API's commands join a session through one.
class InnerClient : public Client {
 protected:
  virtual void OnMessage(v1::ServerMessage message) = 0;

 private:
  void Wake() final;
  void OnClosing(const Refusal& /*reason*/) final {}
};

}  // namespace camdirector
