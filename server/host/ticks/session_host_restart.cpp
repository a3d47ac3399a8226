// The part of `SessionHost` that lets a session outlast a restart of a single server.
#include <spdlog/spdlog.h>

#include "host/recording/recorder.h"
#include "host/ticks/session_host.h"
#include "session/saved_state.h"

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kStandingInterval{250};

/// How much may have aired that a killed server had not yet written to its recording.
constexpr std::chrono::milliseconds kMostUnrecorded{300};

/// The SDKs try to reconnect at least every 2 s, and a balancer may take as long to find the
/// server.
constexpr std::chrono::seconds kLongestWaitForWatchers{4};

}  // namespace

void SessionHost::TakeUp(RestoredSession restored, const v1::Standing& standing, WallTime now) {
  // Steps that may have aired are skipped, since a client cannot take game time that goes back.
  for (const Tier tier : kTiers) {
    if (standing.stopped() || restored.doubtful[tier].empty()) continue;
    const TickOutput& last = restored.doubtful[tier].back();
    const auto lag = tier == Tier::kCrew ? kMostUnrecorded : kMostUnrecorded + kStandingInterval;
    maybe_seen_[tier] = {last.epoch, last.time + ToMicros(lag * last.speed)};
  }
  // In a crowd, some never return.
  awaited_subscriptions_ = standing.subscriptions() - standing.subscriptions() / 10;
  await_until_ = now + kLongestWaitForWatchers;
  Continue(std::move(restored), now);
}

void SessionHost::Suspend(WallTime now) {
  if (!live_) return;
  const Session& session = live_->session();
  const v1::SessionConfig& config = *session.config();
  if (Recorder* recorder = RecorderForRestart()) {
    v1::Standing standing = Standing();
    standing.set_stopped(true);
    recorder->Write(std::move(standing), now);
    spdlog::warn(
        "session {} is unfinished; a server that starts within {} s with the same "
        "--record goes on with it",
        name_, GraceAfterMove(config.reconnect_grace()).count());
    return;
  }
  const Instant shown = InstantOf(spectators_);
  Micros unaired{0};
  for (const Epoch& epoch : session.timeline().epochs()) {
    if (epoch.start && epoch.number >= shown.epoch)
      unaired += std::max(Micros(0),
                          epoch.latest - (epoch.number == shown.epoch ? shown.time : *epoch.start));
  }
  spdlog::warn(
      "session {} is discarded, with {:.1f} s of play that spectators have not seen, its "
      "replays, and all that operators have changed; with --record, a restart keeps them",
      name_, InSeconds(unaired));
}

v1::Standing SessionHost::Standing() const {
  v1::Standing standing;
  for (const Participant& sender : participants_.all()) {
    if (sender.MayReturn()) WriteTicket(sender, *standing.add_tickets());
  }
  *standing.mutable_spectators() = spectators_;
  standing.set_subscriptions(std::max(sink_.subscriptions(), awaited_subscriptions_));
  standing.set_reconnect_grace(live_->session().config()->reconnect_grace());
  standing.set_generation(live_->session().numbering().tick / kTicksOfAnOwner);
  return standing;
}

/// Returns when to call again.
WallTime SessionHost::RecordStanding(WallTime now) {
  Recorder* recorder = RecorderForRestart();
  if (recorder == nullptr) return kNever;
  if (now >= next_standing_) {
    next_standing_ = now + kStandingInterval;
    const uint64_t number = recorder->Write(Standing(), now);
    if (live_->session().timeline().newest().speed > 0) acks_.Hold(participants_, number, now);
  }
  return std::min(next_standing_, acks_.Send(*recorder, now));
}

}  // namespace camdirector
