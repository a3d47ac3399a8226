#include "host/clients/client.h"

namespace camdirector {

void Client::Queue(Bytes bytes, uint32_t poses) {
  if (outbox_.Push(std::move(bytes), poses)) return;
  Close(Refusal(v1::CODE_TOO_SLOW, "over {} bytes of messages that cannot be skipped are unread",
                Outbox::kMostOtherBytes));
}

void Client::QueueFrame(Bytes bytes, uint64_t tick, bool is_pose) {
  const size_t skipped = outbox_.PushFrame(std::move(bytes), tick, is_pose);
  if (skipped > 0) OnSkipped(skipped);
}

void Client::Flush() {
  if (outbox_.ClaimWriter()) Wake();
}

void Client::Close(const Refusal& reason) {
  v1::ServerMessage message;
  message.mutable_close()->set_code(reason.code());
  message.mutable_close()->set_message(reason.what());
  if (!outbox_.PushLast(Serialize(message, carrier_), reason.code() == v1::CODE_TOO_SLOW)) return;
  OnClosing(reason);
  Flush();
}

/// This needs no lock, since the outbox has only one writer at a time.
void InnerClient::Wake() {
  std::vector<Bytes> batch;
  for (outbox().Take(batch); !batch.empty(); outbox().Take(batch)) {
    for (const Bytes& bytes : batch) OnMessage(Deserialize(bytes, carrier()));
  }
}

}  // namespace camdirector
