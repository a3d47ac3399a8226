#include "host/watchers/batch_packer.h"

namespace camdirector {
namespace {

/// A pack cannot be skipped, so a reader with this much unread gets plain frames, which can.
constexpr size_t kMostUnreadForPacks = 64 << 10;

}  // namespace

bool BatchPacker::EndTick(bool ends_batch, TickEncoder& encoder, Format format,
                          WatcherBudget& budget) {
  if (!ends_batch && !destination().outbox().FillsAWrite()) return false;
  holds_ = (holds_ || ends_batch) && client_.outbox().other_bytes() < kMostUnreadForPacks;
  SendHeld(encoder, format, budget);
  return true;
}

void BatchPacker::Interrupt(TickEncoder& encoder, Format format, WatcherBudget& budget) {
  holds_ = false;
  SendHeld(encoder, format, budget);
}

void BatchPacker::SendHeld(TickEncoder& encoder, Format format, WatcherBudget& budget) {
  held_.Flush();
  std::vector<Bytes> messages;
  while (true) {
    const auto poses = static_cast<uint32_t>(held_.outbox().Take(messages));
    if (messages.empty()) return;
    const Bytes* packed = encoder.FindPacked(messages);
    if (packed == nullptr && !budget.overdrawn())
      budget.Spend([&] { packed = &encoder.Packed(messages, format); });
    if (packed != nullptr) messages = {*packed};
    for (const Bytes& bytes : messages) client_.Queue(bytes, &bytes == messages.data() ? poses : 0);
  }
}

}  // namespace camdirector
