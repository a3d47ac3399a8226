#include "host/ticks/session_host.h"

#include <spdlog/spdlog.h>

#include "host/clients/receiving.h"
#include "host/rooms/status.h"
#include "session/config.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

/// A session that is catching up lets the rest of its thread run after this many ticks.
constexpr int kMostTicksAtOnce = 16;
constexpr Seconds kLongestRun{0.02};  // or after this long

/// Of the time that its ticks have just taken. Without a rest, a session that cannot keep up would
/// read one message a tick, and the config that mends it would wait behind all those snapshots.
constexpr double kRestShare = 0.25;

constexpr std::chrono::milliseconds kBackedUpRetry{1};

}  // namespace

void SessionHost::Continue(std::unique_ptr<LiveSession> live, PublicDelay held) {
  live_ = std::move(live);
  public_delay_ = std::move(held);
  SeatOperators();
}

void SessionHost::Join(const std::shared_ptr<Client>& client, v1::Hello hello) {
  try {
    if (!live_ && hello.role() == v1::ROLE_PEER) throw NoSession(name_);
    if (!live_ && hello.role() == v1::ROLE_PUBLISHER) {
      live_ = LiveSession::Start(name_, hello, options_, usage_, listener_);
      spdlog::info("session {} started", name_);
    }
    if (Streams(hello.role())) {
      live_->Admit(client, hello);
      if (!live_->played_out()) public_delay_.CancelEnd();
    }
  } catch (const Refusal& refusal) {
    client->Close(refusal);
    return;
  }
  const v1::Role role = hello.role();
  hello.clear_config();
  members_.emplace(client.get(), Member{client, std::move(hello)});
  if (role != v1::ROLE_PEER) SeatOperators();
  client->Flush();
}

void SessionHost::SeatOperators() {
  if (!live_) return;
  for (const auto& [client, member] : members_) {
    if (member.hello.role() == v1::ROLE_OPERATOR && !live_->Seats(client)) {
      live_->Admit(member.client, member.hello);
    }
  }
}

void SessionHost::Receive(Client& client, std::vector<v1::ClientMessage> messages, WallTime now) {
  const auto member = members_.find(&client);
  if (member == members_.end() || client.outbox().closing()) return;
  const v1::Role role = member->second.hello.role();
  const uint64_t last = TakeEach(client, std::move(messages), [&](v1::ClientMessage message) {
    const bool seated = live_ && live_->Seats(&client);
    if (seated && Streams(role) && !live_->IsNew(&client, message.sequence())) return;
    if (!Streams(role) || Vet(message, role, client, options_.limits))
      Command(&client, std::move(message), now);
  });
  Acknowledge(client, Streams(role) ? last : 0);
  if (live_) live_->DismissIfEnded();
}

void SessionHost::Command(const Client* client, v1::ClientMessage command, WallTime now) {
  if (!live_ || !live_->Seats(client)) throw NoSession(name_);
  const LoadMonitor::Timer timer(monitor_, LoadMonitor::Part::kMessages);
  live_->Receive(client, std::move(command), now);
}

void SessionHost::Leave(const Client* client, WallTime now) {
  if (live_) live_->Disconnect(client, now);
  members_.erase(client);
}

WallTime SessionHost::Run(WallTime now) {
  WallTime wake = kNever;
  public_ticks_run_ = 0;
  RunSession(now, wake);
  RunPublicDelay(now);
  return std::min(wake, public_delay_.NextDue());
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
    if (monitor_.overloaded()) rest_until_ = After(now, spent * (1 + kRestShare));
    if (ticks_run_ == kMostTicksAtOnce || spent > kLongestRun) {
      backed_up_ = live_->unpaced();
      wake = now;
      return;
    }
    std::optional<TickOutput> tick;
    {
      const LoadMonitor::Timer timer(monitor_, LoadMonitor::Part::kCameras);
      tick = live_->Tick(now, wake);
    }
    if (!tick) return;
    monitor_.Note(*tick, *live_);
    Show(Tier::kCrew, *tick);
    public_delay_.Push(*std::move(tick), now, live_->behind());
    RunPublicDelay(now);
  }
}

void SessionHost::Show(Tier tier, const TickOutput& tick) {
  const LoadMonitor::Timer timer(monitor_, LoadMonitor::Part::kWatchers);
  sink_.Show(tier, tick);
}

/// After a stall, spectators' connections get to write between batches, as the crew's do.
void SessionHost::RunPublicDelay(WallTime now) {
  for (; public_ticks_run_ < 2 * kMostTicksAtOnce; ++public_ticks_run_) {
    std::optional<TickOutput> tick = public_delay_.Pop(now);
    if (!tick) return;
    Show(Tier::kPublic, *tick);
    if (tick->ended) {
      spdlog::info("session {} ended after {} ticks on this server", name_,
                   tick->tick % kTicksOfAnOwner);
      DropSession();
      return;
    }
    live_->NoteAired(*tick);
    if (tick->tick % kTicksBetweenForgetting == 0) live_->ForgetBefore(*tick);
    if (last_public_) live_->Recycle(*std::move(last_public_));
    last_public_ = std::move(tick);
  }
}

std::optional<v1::SessionStatus> SessionHost::Describe(v1::Role role, size_t watchers) const {
  const bool is_public = role == v1::ROLE_SPECTATOR;
  if (!live_ || (is_public && !last_public_)) return std::nullopt;
  const TickOutput* tick = is_public ? nullptr : public_delay_.newest();
  if (tick == nullptr && last_public_) tick = &*last_public_;
  v1::SessionStatus status;
  status.set_name(name_);
  status.set_watchers(watchers);
  DescribeConfig(is_public ? *tick->config : live_->config(), role, status);
  if (tick != nullptr) {
    DescribeTick(*tick, status);
  } else {
    DescribeFeeds(live_->config(), FeedsOf(live_->config()), status);
  }
  return status;
}

void SessionHost::Clear(const Refusal& reason) {
  for (const auto& [client, member] : members_) member.client->Close(reason);
  members_.clear();
  DropSession();
  backed_up_ = false;
}

void SessionHost::DropSession() {
  live_.reset();
  public_delay_ = {};
  last_public_.reset();
  monitor_.Reset();
}

}  // namespace camdirector
