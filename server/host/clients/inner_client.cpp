#include "host/clients/inner_client.h"

namespace camdirector {

/// The outbox lets one thread in at a time.
void InnerClient::Wake() {
  std::vector<Bytes> batch;
  for (outbox().Take(batch); !batch.empty(); outbox().Take(batch)) {
    for (const Bytes& bytes : batch) {
      v1::ServerMessage message;
      message.ParseFromArray(bytes->data() + kLengthBytes,
                             static_cast<int>(bytes->size() - kLengthBytes));
      OnMessage(std::move(message));
    }
  }
}

}  // namespace camdirector
