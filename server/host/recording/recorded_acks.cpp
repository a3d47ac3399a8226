#include "host/recording/recorded_acks.h"

#include "host/clients/receiving.h"
#include "host/recording/recorder.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kLongestAckWait{750};
constexpr std::chrono::milliseconds kWrittenCheck{50};

}  // namespace

void RecordedAcks::Hold(const Participants& participants, uint64_t standing, WallTime now) {
  Held held{standing, now + kLongestAckWait};
  auto before = std::exchange(last_held_, {});
  for (const Participant& sender : participants.all()) {
    if (!sender.client || !Streams(sender.role)) continue;
    last_held_[sender.id] = sender.sequence;
    if (before[sender.id] != sender.sequence)
      held.sequences.emplace_back(sender.client, sender.sequence);
  }
  if (!held.sequences.empty()) held_.push_back(std::move(held));
}

WallTime RecordedAcks::Send(const Recorder& recorder, WallTime now) {
  for (; !held_.empty(); held_.pop_front()) {
    const Held& held = held_.front();
    if (now < held.latest && !recorder.HasWritten(held.standing)) return now + kWrittenCheck;
    for (const auto& [weak, sequence] : held.sequences) {
      if (const auto client = weak.lock()) Acknowledge(*client, sequence);
    }
  }
  return kNever;
}

}  // namespace camdirector
