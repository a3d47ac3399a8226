#include "host/senders/own_clock.h"

#include "session/decode.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

constexpr Micros kWorthTelling = std::chrono::milliseconds(1);
constexpr int kSlewDivisor = 100;  // corrections change an entity's speed by at most 1%

}  // namespace

std::optional<Micros> OwnClock::Restamp(v1::ClientMessage& message, const Session& session,
                                        const GameClock& clock, SenderId id, WallTime now) {
  const Epoch& epoch = session.timeline().newest();
  const uint32_t run = session.timeline().newest_run();
  const std::optional<Seconds> live = clock.LiveOffsetFor(id, run);
  const auto shifted = [&](int64_t time) { return (DecodeTime(time) + offset_).count(); };
  if (message.has_at_time_us()) message.set_at_time_us(shifted(message.at_time_us()));
  if (message.has_snapshot() && live && epoch.speed > 0)
    Estimate(DecodeTime(message.snapshot().time_us()), *live, epoch.speed, run, now);
  // Before its first snapshot there is no estimate, and the message is about now.
  const bool unknown = live && run_ != run;
  ChangeTimes(message, [&](int64_t time, bool optional) {
    return unknown && optional ? std::nullopt : std::optional(shifted(time));
  });
  if (!message.has_snapshot()) return std::nullopt;
  if (live) KeepInOrder(*message.mutable_snapshot(), session, id);

  if (told_ && std::chrono::abs(*told_ - offset_) < kWorthTelling) return std::nullopt;
  told_ = offset_;
  return told_;
}

void OwnClock::Estimate(Micros own_time, Seconds live_offset, double speed, uint32_t run,
                        WallTime now) {
  if (std::exchange(inherited_, false)) {
    last_own_time_ = own_time;
    settled_at_ = now + std::chrono::seconds(1);
  }
  const Micros elapsed = own_time - std::exchange(last_own_time_, own_time);
  const bool restart = std::exchange(run_, run) != run || elapsed < Micros(0);
  if (restart) arrivals_ = {};
  const Seconds arrival = OffsetBetween(now, own_time, speed);
  arrivals_.Observe(arrival, now);
  if (!restart && now < settled_at_) return;
  const Micros wanted = ToMicros((arrivals_.value().value_or(arrival) - live_offset) * speed);
  if (restart || std::chrono::abs(wanted - offset_) > kStaleAfter) {
    offset_ = wanted;
  } else {
    offset_ += std::clamp(wanted - offset_, -elapsed / kSlewDivisor, elapsed / kSlewDivisor);
  }
}

/// A correction must neither run time backwards nor carry it into a pause.
void OwnClock::KeepInOrder(v1::Snapshot& snapshot, const Session& session, SenderId id) {
  const Epoch& epoch = session.timeline().newest();
  const Sender& sender = session.sender(id);
  Micros time(snapshot.time_us());
  if (epoch.paused()) time = std::min(time, epoch.latest);
  if (sender.epoch == epoch.number) time = std::max(time, sender.latest);
  snapshot.set_time_us(time.count());
  if (snapshot.has_complete_through_us()) {
    snapshot.set_complete_through_us(std::min(snapshot.complete_through_us(), time.count()));
  }
}

}  // namespace camdirector
