#include "host/ticks/live_session.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "host/clients/toml_forms.h"
#include "host/senders/group_work.h"
#include "session/config.h"
#include "session/encode.h"
#include "session/keyframe.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

/// Further ahead than prediction explains. Such a peer could drag the session's clock along.
constexpr Seconds kMostPeerLead{1};

v1::SessionConfig ConfigFor(const v1::Hello& hello, const HostOptions& options) {
  return hello.has_config() ? ConfigOf(hello.config(), options.limits) : options.default_config;
}

double SpeedOf(const v1::Hello& hello, const Limits& limits) {
  const double speed = hello.has_speed() ? hello.speed() : 1;
  if (limits.min_public_delay > 0 && (speed > 1 || hello.unpaced())) {
    throw Refusal(v1::CODE_FORBIDDEN,
                  "a session faster than real time would undercut --min-public-delay");
  }
  if (speed >= 0.01 && speed <= 1000) return hello.unpaced() ? 0 : speed;
  throw Refusal(v1::CODE_INVALID, "speed is {}; it must be from 0.01 to 1000", speed);
}

}  // namespace

std::unique_ptr<LiveSession> LiveSession::Start(std::string name, const v1::Hello& hello,
                                                const HostOptions& options, Usage& usage,
                                                LogListener* listener) {
  auto live =
      std::make_unique<LiveSession>(std::move(name), ConfigFor(hello, options),
                                    SpeedOf(hello, options.limits), Numbering(), options, usage);
  live->listener_ = listener;
  if (listener != nullptr) listener->Opened(live->session_);
  return live;
}

LiveSession::LiveSession(std::string name, const v1::SessionConfig& config, double speed,
                         const Numbering& numbering, const HostOptions& options, Usage& usage)
    : name_(std::move(name)),
      options_(options),
      metrics_(usage.metrics),
      share_(usage, options.limits),
      session_(config, speed, options.limits, numbering),
      history_(
          session_, share_, options.limits, [this](const v1::LogEntry& entry) { Log(entry); },
          [this](const std::string& text) { Warn(text); }),
      pacer_(usage.turns++) {
  share_.CheckHistory(PublicDelayBytes(*session_.config()), v1::ROLE_PUBLISHER);
  if (options.recording_thread != nullptr)
    recorder_.emplace(*options.recording_thread, name_, session_, options.limits);
}

void LiveSession::Admit(const std::shared_ptr<Client>& client, const v1::Hello& hello) {
  const bool is_publisher = hello.role() == v1::ROLE_PUBLISHER;
  const bool opens = is_publisher && (last_id_ == 0 || session_.ended());
  const v1::SessionConfig config = is_publisher ? ConfigFor(hello, options_) : v1::SessionConfig();
  const SenderId known = FindSeat(hello);
  const SenderId id = known != 0 ? known : last_id_ + 1;

  v1::LogEntry entry;
  entry.set_sender(id);
  v1::Join& join = *entry.mutable_join();
  join.set_role(hello.role());
  join.set_axes(hello.axes());
  if (hello.axes() == v1::AXES_UNSPECIFIED)
    join.set_axes(opens ? config.axes() : session_.ConfigOfNewestEpoch()->axes());
  join.set_flags_teleports(hello.flags_teleports());
  if (is_publisher) join.set_speed(SpeedOf(hello, options_.limits));
  if (opens) history_.AdmitConfig(config);
  if (opens) *join.mutable_config() = config;
  Log(entry);
  last_id_ = std::max(last_id_, id);
  if (opens) Open(id, join.axes());

  Seat& seat = seats_[id];
  if (seat.client) {
    seat.client->Close({v1::CODE_REPLACED, "a newer connection has the same name"});
    seated_.erase(seat.client.get());
  }
  const bool resumed = known != 0 && hello.instance() != 0 && seat.instance == hello.instance();
  if (!resumed) seat = {.role = hello.role(), .name = hello.name(), .instance = hello.instance()};
  if (!resumed && hello.own_clock()) seat.own_clock.emplace();
  seat.client = client;
  seat.expires = kNever;
  seated_[client.get()] = id;
  if (!Streams(hello.role())) return;

  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_axes(join.axes());
  welcome.set_resumed(resumed);
  welcome.set_acknowledged(seat.sequence);
  client->Queue(message);
  spdlog::info("session {}: {} {} {}", name_, NameOf(hello.role()), Quoted(hello.name()),
               known != 0 ? "returned" : "joined");
  if (is_publisher && hello.has_config() && !opens && !resumed) OfferConfig(id, config);
}

void LiveSession::Open(SenderId publisher, v1::Axes axes) {
  played_out_ = false;
  idle_since_.reset();
  if (!options_.default_level) return;
  Log(MessageEntry(publisher, LevelMessage(*options_.default_level, AxesOf(axes))));
}

SenderId LiveSession::FindSeat(const v1::Hello& hello) const {
  const auto found = std::ranges::find_if(seats_, [&](const auto& item) {
    const Seat& seat = item.second;
    const bool same_run = hello.instance() != 0 && seat.instance == hello.instance();
    return Streams(seat.role) && seat.role == hello.role() && seat.name == hello.name() &&
           (!seat.name.empty() || same_run);
  });
  return found != seats_.end() ? found->first : 0;
}

/// A game that was restarted with an edited config expects the edit to show.
void LiveSession::OfferConfig(SenderId id, const v1::SessionConfig& config) {
  if (config.SerializeAsString() == session_.config()->SerializeAsString()) return;
  try {
    if (std::ranges::any_of(seats_, [&](const auto& item) {
          return item.first != id && item.second.role == v1::ROLE_PUBLISHER && item.second.client;
        })) {
      throw Refusal(v1::CODE_INVALID, "another publisher is connected; send set_config to insist");
    }
    v1::LogEntry entry;
    entry.set_sender(id);
    *entry.mutable_message()->mutable_set_config()->mutable_config() = config;
    CheckGroupWork(entry.message(), session_, options_.limits);
    history_.AdmitConfig(config);
    entry.set_for_newest_epoch(session_.IsForNewestEpoch(id, entry.message()));
    Log(entry);
  } catch (const Refusal& refusal) {
    Tell({id, WarningMessage(fmt::format("the session keeps its config: {}", refusal.what()))});
  }
}

bool LiveSession::IsNew(const Client* client, uint64_t sequence) {
  Seat& seat = seats_.at(seated_.at(client));
  if (sequence != 0 && sequence <= seat.sequence) return false;
  seat.sequence = std::max(seat.sequence, sequence);
  return true;
}

void LiveSession::Receive(const Client* client, v1::ClientMessage message, WallTime now) {
  const SenderId id = seated_.at(client);
  Seat& seat = seats_.at(id);
  if (Streams(seat.role) && session_.ended()) {
    throw Refusal(v1::CODE_SESSION_ENDED, "the session has ended");
  }
  if (seat.own_clock) {
    if (const auto offset = seat.own_clock->Restamp(message, session_, clock_, id, now)) {
      v1::ServerMessage told;
      told.mutable_clock_offset()->set_offset_us(offset->count());
      seat.client->Queue(told);
    }
  }
  if (seat.role == v1::ROLE_PEER) {
    CheckPeerTime(id, message, now);
    peer_checks_.Admit(id, message);
  }
  if (message.has_resume()) resume_check_.Check(id, message.resume(), now);
  if (message.has_snapshot()) {
    if (auto repair = resume_check_.RepairBefore(id, message.snapshot())) {
      Warn(repair->warning);
      Take(id, std::move(repair->message), now);
    }
  }
  CheckGroupWork(message, session_, options_.limits);
  TakeWithinLimits(id, std::move(message), now);
}

/// History is freed only as time passes, so a snapshot that there is no room for still gives its
/// time.
void LiveSession::TakeWithinLimits(SenderId id, v1::ClientMessage message, WallTime now) {
  try {
    history_.Admit(message, seats_.at(id).role);
  } catch (const Refusal& full) {
    if (message.has_set_level()) {
      v1::LogEntry abandon;
      abandon.set_sender(id);
      abandon.mutable_abandon_level();
      Log(abandon);
    }
    if (!message.has_snapshot() || !history_.MayTakeTime()) throw;
    v1::Snapshot& snapshot = *message.mutable_snapshot();
    const bool had_entities = !snapshot.ids().empty();
    snapshot.clear_ids();
    snapshot.clear_positions();
    snapshot.clear_rotations();
    snapshot.clear_teleported();
    Take(id, std::move(message), now);
    if (!had_entities) return;
    throw Refusal(full.code(), "only the snapshot's time is taken, since {}", full.what());
  }
  Take(id, std::move(message), now);
}

void LiveSession::Take(SenderId id, v1::ClientMessage message, WallTime now) {
  const Seat& seat = seats_.at(id);
  if (Streams(seat.role)) idle_since_.reset();
  v1::LogEntry entry = MessageEntry(id, std::move(message));
  entry.set_for_newest_epoch(session_.IsForNewestEpoch(id, entry.message()));
  Log(entry);
  resume_check_.Note(id, entry.message(), now);
  if (entry.message().has_snapshot() || entry.message().has_resume())
    clock_.Observe(session_, id, seat.own_clock.has_value(), now);
}

void LiveSession::CheckPeerTime(SenderId id, const v1::ClientMessage& message, WallTime now) const {
  const double speed = session_.timeline().newest().speed;
  const auto live = clock_.LiveOffsetFor(id, session_.timeline().newest_run());
  if (!message.has_snapshot() || !live || speed == 0) return;
  const Micros time = DecodeTime(message.snapshot().time_us());
  const Seconds lead = (*live - OffsetBetween(now, time, speed)) * speed;
  if (lead <= kMostPeerLead) return;
  throw Refusal(v1::CODE_INVALID,
                "the snapshot is {:.1f} s ahead of the game; use the game's clock, or say "
                "own_clock in hello",
                lead.count());
}

void LiveSession::Disconnect(const Client* client, WallTime now) {
  const auto place = seated_.extract(client);
  if (!place) return;
  const SenderId id = place.mapped();
  Seat& seat = seats_.at(id);
  seat.client.reset();
  seat.expires = After(now, Seconds(session_.config()->reconnect_grace()));
  if (Streams(seat.role)) {
    spdlog::info("session {}: {} {} is away", name_, NameOf(seat.role), Quoted(seat.name));
  }
  Leave(id, seat.MayReturn());
}

void LiveSession::Leave(SenderId id, bool may_return) {
  Log(LeaveEntry(id, may_return));
  if (may_return) return;
  seats_.erase(id);
  clock_.Forget(id);
  peer_checks_.Forget(id);
  DismissIfEnded();
}

void LiveSession::DismissIfEnded() {
  if (!session_.ended()) return;
  std::erase_if(seats_, [&](const auto& item) {
    const auto& [id, seat] = item;
    if (!Streams(seat.role)) return false;
    if (seat.client) seat.client->Close({v1::CODE_SESSION_ENDED, "the session has ended"});
    seated_.erase(seat.client.get());
    clock_.Forget(id);
    peer_checks_.Forget(id);
    return true;
  });
}

void LiveSession::ExpireSeats(WallTime now, WallTime& wake) {
  const size_t most_idle = options_.limits.idle_seconds;
  idle_since_ = idle_since_.value_or(now);
  const WallTime idle_at = *idle_since_ + std::chrono::seconds(most_idle);
  if (!session_.ended()) wake = std::min(wake, idle_at);
  for (auto& [id, seat] : seats_) {
    if (now < idle_at || !Streams(seat.role)) continue;
    if (seat.client) {
      seat.client->Close({v1::CODE_SESSION_ENDED,
                          "the session was idle for {} s, the most that {} allows", most_idle,
                          FlagOf(&Limits::idle_seconds)});
    }
    seated_.erase(std::exchange(seat.client, nullptr).get());
    seat.expires = now;
  }
  const auto expiry = [](const auto& item) { return item.second.expires; };
  for (auto first = std::ranges::min_element(seats_, {}, expiry); first != seats_.end();
       first = std::ranges::min_element(seats_, {}, expiry)) {
    if (first->second.expires > now) {
      wake = std::min(wake, first->second.expires);
      break;
    }
    Leave(first->first, false);
  }
}

std::optional<TickOutput> LiveSession::Tick(WallTime now, WallTime& wake) {
  ExpireSeats(now, wake);
  if (played_out_) return std::nullopt;
  if (recorder_) recorder_->KeyframeIfDue(now);

  const Pacer::Decision decision = pacer_.Next(session_, clock_, now);
  wake = std::min(wake, decision.wake);
  if (!decision.tick) return std::nullopt;
  history_.GiveWay();
  behind_ = decision.catching_up ? decision.lateness : Seconds(0);
  tick_entry_.mutable_tick()->set_epoch(decision.step ? decision.step->epoch : 0);
  tick_entry_.mutable_tick()->set_step(decision.step ? decision.step->number : 0);
  std::optional<TickOutput> output = Log(tick_entry_);
  played_out_ = output && output->ended;
  if (decision.step && decision.step->speed > 0) {
    metrics_.StepReleased(decision.lateness,
                          session_.timeline().on_air()->complete - decision.step->time);
  }
  return output;
}

bool LiveSession::unpaced() const {
  const Epoch* on_air = session_.timeline().on_air();
  return on_air != nullptr && on_air->speed == 0;
}

std::optional<TickOutput> LiveSession::Log(const v1::LogEntry& entry) {
  std::optional<TickOutput> output = session_.Apply(entry);
  if (recorder_) recorder_->Add(entry, output);
  if (listener_ != nullptr) listener_->Logged(entry, output, output ? behind_ : Seconds(0));
  for (const std::weak_ptr<const Level> arrived : session_.TakeLevels()) {
    options_.in_background([arrived] {
      if (const auto level = arrived.lock()) level->Prepare();
    });
  }
  history_.Count();
  for (const Notice& notice : session_.TakeNotices()) Tell(notice);
  return output;
}

void LiveSession::Warn(const std::string& text) { Tell({0, WarningMessage(text)}); }

void LiveSession::Tell(const Notice& notice) {
  if (notice.message.has_warning()) {
    spdlog::warn("session {}: {}", name_, notice.message.warning().message());
  }
  for (const auto& [id, seat] : seats_) {
    if (seat.client && (notice.to == 0 ? seat.role != v1::ROLE_PEER : notice.to == id)) {
      seat.client->Queue(notice.message);
      seat.client->Flush();
    }
  }
}

}  // namespace camdirector
