#include "host/ticks/session_host.h"

#include <spdlog/spdlog.h>

#include "host/clients/receiving.h"
#include "host/recording/recorder.h"
#include "host/rooms/status.h"
#include "host/senders/joining.h"
#include "session/config.h"
#include "session/keyframe.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

/// A session that is catching up lets the rest of its thread run after this many ticks.
constexpr int kMostTicksAtOnce = 16;
constexpr Seconds kLongestRun{0.02};  // or after this long

/// An overloaded session rests for this share of the time that its ticks have just taken. Without a
/// rest it would read one message a tick, and the config that mends it would wait behind all the
/// queued snapshots.
constexpr double kRestShare = 0.25;

constexpr std::chrono::milliseconds kBackedUpRetry{1};
constexpr size_t kMostKeptWarnings = 20;

}  // namespace

void SessionHost::Adopt(std::unique_ptr<LiveSession> live) {
  live_ = std::move(live);
  monitor_.emplace(options_.stopwatches, usage_.metrics);
  live_->Connect([this](const Notice& notice) { Tell(notice); }, listener_);
}

void SessionHost::Tell(const Notice& notice) {
  participants_.Tell(notice);
  if (!notice.message.has_warning()) return;
  v1::PastWarning& warning = warnings_.emplace_back();
  warning.set_tick(std::max<uint64_t>(live_->session().next_tick(), 1) - 1);
  warning.set_message(notice.message.warning().message());
  if (warnings_.size() > kMostKeptWarnings) warnings_.pop_front();
}

void SessionHost::Continue(RestoredSession restored, WallTime now) {
  Adopt(std::move(restored.live));
  if (restored.last_shown) live_->CatchUpAfter(*restored.last_shown, now);
  public_delay_ = std::move(restored.held);
  spectators_ = restored.spectators;
  spectators_past_ = std::move(restored.spectators_past);
  std::vector<Participant>& away = restored.away;
  const Seconds grace = GraceAfterMove(live_->session().config()->reconnect_grace());
  for (Participant& sender : away) sender.expires = After(now, grace);
  // The log has them all as connected, but their connections were to the last server.
  for (const auto& [id, sender] : std::map(live_->session().intake().senders())) {
    const auto returning = std::ranges::find(away, id, &Participant::id);
    const bool may_return = returning != away.end() && !live_->session().ended();
    if (may_return) participants_.Add(*returning).role = sender.role;
    live_->Log(LeaveEntry(id, may_return));
    participants_.DismissIfEnded(*live_);
  }
  JoinOperators(participants_, *live_);
}

void SessionHost::Join(const std::shared_ptr<Client>& client, const v1::Hello& hello,
                       WallTime now) {
  try {
    if (!live_ && hello.role() == v1::ROLE_PEER) throw NoSession(name_);
    if (!live_ && hello.role() == v1::ROLE_PUBLISHER) {
      Adopt(StartSession(name_, hello, options_, usage_));
      if (listener_ != nullptr) listener_->Opened(live_->session());
      spdlog::info("session {} started", name_);
    }
    if (Streams(hello.role())) {
      const bool known = JoinSender(client, hello, now, participants_, *live_, options_);
      spdlog::info("session {}: {} {} {}", name_, EnumName(hello.role()), Quoted(hello.name()),
                   known ? "returned" : "joined");
      if (!live_->played_out()) public_delay_.CancelEnd();
      next_standing_ = now;
    } else {
      participants_.Add({.role = hello.role(), .axes = hello.axes(), .client = client});
    }
  } catch (const Refusal& refusal) {
    client->Close(refusal);
    return;
  }
  if (live_) JoinOperators(participants_, *live_);
  client->Flush();
}

void SessionHost::Receive(Client& client, std::vector<v1::ClientMessage> messages, WallTime now) {
  Participant* sender = participants_.Find(&client);
  if (sender == nullptr || client.outbox().closing()) return;
  const bool streams = Streams(sender->role);
  const uint64_t last = TakeEach(client, std::move(messages), [&](v1::ClientMessage message) {
    if (streams && !sender->IsNew(message.sequence())) return;
    const bool is_game_data = message.has_game_data();
    if (sender->role == v1::ROLE_PUBLISHER && live_ && message.game_data().restart() &&
        !message.game_data().key())
      return live_->BreakGameData(sender->id);
    try {
      if (!streams || Vet(message, sender->role, client, options_.limits))
        Take(sender, std::move(message), now);
    } catch (const Refusal&) {
      if (is_game_data && live_) live_->BreakGameData(sender->id);
      throw;
    }
  });
  // An unpaced game would be slowed by the wait, and one that has ended is closed at once.
  const bool ack_waits = RecorderForRestart() != nullptr && !live_->session().ended() &&
                         live_->session().timeline().newest().speed > 0;
  Acknowledge(client, streams && !ack_waits ? last : 0);
  if (live_) participants_.DismissIfEnded(*live_);
}

void SessionHost::Take(Participant* sender, v1::ClientMessage message, WallTime now) {
  if (!live_ || sender == nullptr) throw NoSession(name_);
  const LoadMonitor::Timer timer(*monitor_, LoadMonitor::Part::kMessages);
  if (Streams(sender->role)) {
    if (live_->session().ended()) throw Refusal(v1::CODE_SESSION_ENDED, "the session has ended");
    participants_.NoteActivity();
  }
  if (sender->own_clock) {
    if (const auto offset = sender->own_clock->Restamp(message, live_->session(), live_->clock(),
                                                       sender->id, now)) {
      v1::ServerMessage told;
      told.mutable_clock_offset()->set_offset_us(offset->count());
      sender->client->Queue(told);
    }
  }
  live_->Receive(sender->id, std::move(message), sender->own_clock.has_value(), now);
}

WallTime SessionHost::Run(WallTime now) {
  WallTime wake = kNever;
  public_ticks_run_ = 0;
  if (now < await_until_ && sink_.subscriptions() < awaited_subscriptions_)
    return std::min(await_until_, RecordStanding(now));
  await_until_ = {};
  awaited_subscriptions_ = 0;
  RunSession(now, wake);
  RunPublicDelay(now);
  return std::min({wake, public_delay_.NextDue(), RecordStanding(now)});
}

void SessionHost::RunSession(WallTime now, WallTime& wake) {
  backed_up_ = false;
  ticks_run_ = 0;
  if (now < rest_until_) {
    wake = rest_until_;
    return;
  }
  const Seconds start = options_.stopwatches.wall();
  for (; live_; ++ticks_run_) {
    if (live_->unpaced() && sink_.BackedUp(now)) {
      backed_up_ = true;
      wake = now + kBackedUpRetry;
      return;
    }
    const Seconds spent = ticks_run_ > 0 ? options_.stopwatches.wall() - start : Seconds(0);
    if (monitor_->overloaded()) rest_until_ = After(now, spent * (1 + kRestShare));
    if (ticks_run_ == kMostTicksAtOnce || spent > kLongestRun) {
      backed_up_ = live_->unpaced();
      wake = now;
      return;
    }
    participants_.Expire(*live_, now, wake);
    std::optional<TickOutput> tick;
    {
      const LoadMonitor::Timer timer(*monitor_, LoadMonitor::Part::kCameras);
      tick = live_->Tick(now, wake);
    }
    if (!tick) return;
    monitor_->Note(*tick, *live_);
    Show(Tier::kCrew, *tick);
    public_delay_.Push(*std::move(tick), now, live_->behind());
    RunPublicDelay(now);
  }
}

void SessionHost::Show(Tier tier, const TickOutput& tick) {
  const LoadMonitor::Timer timer(*monitor_, LoadMonitor::Part::kWatchers);
  if (tier == Tier::kPublic && !tick.ended) {
    spectators_past_.Add(tick);
    spectators_.set_epoch(tick.epoch);
    spectators_.set_time_us(tick.time.count());
    spectators_.set_ticks(tick.tick % kTicksOfAnOwner + 1);
    spectators_.set_skips(public_delay_.skips());
  }
  const bool is_step = tick.state == v1::FRAME_STATE_LIVE && !tick.ended;
  if (!is_step || Instant{tick.epoch, tick.time} > maybe_seen_[tier]) sink_.Show(tier, tick);
}

/// Shows a bounded number of ticks in one `Run`, so that after a stall spectators' connections get
/// to write between batches, as the crew's do.
void SessionHost::RunPublicDelay(WallTime now) {
  for (; public_ticks_run_ < 2 * kMostTicksAtOnce; ++public_ticks_run_) {
    std::optional<TickOutput> tick = public_delay_.Pop(now);
    if (!tick) return;
    Show(Tier::kPublic, *tick);
    if (tick->ended) {
      spdlog::info("session {} ended after {} ticks", name_, tick->tick % kTicksOfAnOwner);
      if (Recorder* recorder = RecorderForRestart()) {
        v1::Standing standing;
        standing.set_over(true);
        recorder->Write(std::move(standing), now);
      }
      DropSession();
      return;
    }
    Session& session = live_->session();
    session.NoteAired(*tick);
    if (tick->tick % kTicksBetweenForgetting == 0) session.Forget();
    if (last_public_) session.Recycle(*std::move(last_public_));
    last_public_ = std::move(tick);
  }
}

std::optional<v1::SessionStatus> SessionHost::Describe(v1::Role role, size_t watchers,
                                                       bool with_past) const {
  const bool is_public = role == v1::ROLE_SPECTATOR;
  if (!live_ || (is_public && !last_public_)) return std::nullopt;
  const TickOutput* tick = is_public ? nullptr : public_delay_.newest();
  if (tick == nullptr && last_public_) tick = &*last_public_;
  v1::SessionStatus status;
  status.set_name(name_);
  status.set_watchers(watchers);
  const Session& session = live_->session();
  const v1::SessionConfig& config = is_public ? *tick->config : *session.config();
  status.set_delay(DelayFor(role, config));
  status.set_axes(config.axes());
  if (MayReadConfig(role)) {
    DescribeConfig(session, status);
    status.set_load(load());
    status.set_overloaded(monitor_->overloaded());
    status.mutable_warnings()->Add(warnings_.begin(), warnings_.end());
  }
  if (with_past) (is_public ? spectators_past_ : live_->past()).Describe(*status.mutable_past());
  if (tick != nullptr) {
    DescribeTick(*tick, status);
  } else {
    DescribeFeeds(config, *session.cameras().table().feeds(), status);
  }
  return status;
}

void SessionHost::Clear(const Refusal& reason) {
  for (const Participant& one : std::exchange(participants_.all(), {})) {
    if (one.client) one.client->Close(reason);
  }
  DropSession();
  backed_up_ = false;
}

void SessionHost::DropSession() {
  live_.reset();
  for (Participant& waiting : participants_.all()) waiting.id = 0;  // only operators are left
  public_delay_ = {};
  last_public_.reset();
  spectators_ = {};
  spectators_past_ = {};
  acks_ = {};
  maybe_seen_ = {};
  warnings_.clear();
  monitor_.reset();
}

}  // namespace camdirector
