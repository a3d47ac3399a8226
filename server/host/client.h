#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "host/outbox.h"
#include "session/refusal.h"

namespace camdirector {

namespace v1 {
class SessionStatus;
}  // namespace v1

/// A connection as a session sees it. Any thread may call it.
class Client {
 public:
  virtual ~Client() = default;

  /// Queued messages go out at the next `Flush`, so that a tick's messages share a write.
  void Queue(const v1::ServerMessage& message) { Queue(Serialize(message, encoding_)); }
  void Queue(Bytes bytes);
  void QueuePose(Bytes bytes, uint64_t tick) { QueueFrame(std::move(bytes), tick, true); }
  void QueueEntities(Bytes bytes, uint64_t tick) { QueueFrame(std::move(bytes), tick, false); }
  void Flush();

  /// Sends what is queued, then the reason, and closes.
  void Close(const Refusal& reason);

  Encoding encoding() const { return encoding_; }
  Outbox& outbox() { return outbox_; }

 protected:
  /// Before the client is handed to a session.
  void set_encoding(Encoding encoding) { encoding_ = encoding; }

  /// The outbox has work for an idle writer.
  virtual void Wake() = 0;

  /// The last message has been queued.
  virtual void OnClosing(const Refusal& reason) = 0;

  virtual void OnSkipped(size_t /*poses*/) {}

 private:
  void QueueFrame(Bytes bytes, uint64_t tick, bool is_pose);

  Outbox outbox_;
  Encoding encoding_ = Encoding::kProtobuf;
};

/// How a connection reaches its session, which may live on any thread. Calls return at once, and
/// take effect in order. Answers come through the client.
class SessionHandle {
 public:
  virtual ~SessionHandle() = default;

  virtual void Join(std::shared_ptr<Client> client, v1::Hello hello) = 0;

  /// Calls `taken`, on any thread, when the client may send more.
  virtual void Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
                       std::function<void()> taken) = 0;

  virtual void Leave(std::shared_ptr<Client> client) = 0;

  /// Calls `told`, on any thread, with the session as a role sees it, or null if it sees none.
  virtual void Describe(v1::Role role, std::function<void(v1::SessionStatus*)> told) = 0;
};

}  // namespace camdirector
