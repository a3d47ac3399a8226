#include "host/room.h"

#include <spdlog/spdlog.h>

#include "host/status.h"
#include "host/toml_forms.h"
#include "session/config.h"
#include "session/encode.h"
#include "session/permissions.h"

namespace camdirector {
namespace {

/// A session that is catching up lets the rest of its thread run after this many ticks.
constexpr int kMostTicksAtOnce = 16;

constexpr uint64_t kTicksBetweenForgetting = 32;
constexpr std::chrono::milliseconds kBackedUpRetry{1};

}  // namespace

void Room::Join(const std::shared_ptr<Client>& client, v1::Hello hello) {
  try {
    if (Streams(hello.role())) {
      if (!live_ && hello.role() == v1::ROLE_PEER) {
        throw Refusal(v1::CODE_NO_SESSION, "no publisher has started session {} yet",
                      Quoted(name_));
      }
      if (!live_) {
        live_ = std::make_unique<LiveSession>(name_, hello, options_, usage_);
        spdlog::info("session {} started", name_);
      }
      live_->Admit(client, hello);
      if (!live_->played_out()) public_delay_.CancelEnd();
    } else {
      AudienceOf(hello.role()).Add(client, hello, options_.limits);
      v1::ServerMessage welcome;
      welcome.mutable_welcome()->set_version(kProtocolVersion);
      welcome.mutable_welcome()->set_axes(hello.axes());
      client->Queue(welcome);
    }
  } catch (const Refusal& refusal) {
    client->Close(refusal);
    return;
  }
  const v1::Role role = hello.role();
  hello.clear_config();
  members_.emplace(client.get(), Member{client, std::move(hello)});
  if (role == v1::ROLE_PUBLISHER || role == v1::ROLE_OPERATOR) SeatOperators();
  client->Flush();
}

void Room::SeatOperators() {
  if (!live_) return;
  for (const auto& [client, member] : members_) {
    if (member.hello.role() == v1::ROLE_OPERATOR && !live_->Seats(client)) {
      live_->Admit(member.client, member.hello);
    }
  }
}

void Room::Receive(Client& client, std::vector<v1::ClientMessage> messages, WallTime now) {
  const auto member = members_.find(&client);
  if (member == members_.end() || client.outbox().closing()) return;
  uint64_t last_sequence = 0;
  for (v1::ClientMessage& message : messages) {
    const uint64_t sequence = message.sequence();
    last_sequence = std::max(last_sequence, sequence);
    try {
      Take(member->second, std::move(message), now);
    } catch (const Refusal& refusal) {
      spdlog::debug("session {}: refused: {}", name_, refusal.what());
      client.Queue(ErrorMessage(sequence, refusal));
    }
  }
  if (last_sequence != 0) {
    v1::ServerMessage ack;
    ack.mutable_ack()->set_sequence(last_sequence);
    client.Queue(ack);
  }
  client.Flush();
  if (live_) live_->DismissIfEnded();
}

void Room::Take(const Member& member, v1::ClientMessage message, WallTime now) {
  const Client* client = member.client.get();
  const v1::Role role = member.hello.role();
  const bool seated = live_ && live_->Seats(client);
  if (seated && Streams(role) && !live_->IsNew(client, message.sequence())) return;
  CheckPermission(role, message);
  if (message.has_ping()) {
    v1::ServerMessage pong;
    pong.mutable_pong();
    member.client->Queue(pong);
    return;
  }
  ExpandToml(message, options_.limits);
  Watcher* watcher = AudienceOf(role).Find(client);
  if (watcher != nullptr && watcher->Handles(message)) {
    watcher->Request(std::move(message));
  } else if (seated) {
    live_->Receive(client, std::move(message), now);
  } else {
    throw Refusal(v1::CODE_NO_SESSION, "no publisher has started session {} yet", Quoted(name_));
  }
}

void Room::Leave(const Client* client, WallTime now) {
  if (live_) live_->Disconnect(client, now);
  crew_.Remove(client);
  public_.Remove(client);
  members_.erase(client);
}

WallTime Room::Run(WallTime now) {
  WallTime wake = kNever;
  RunSession(now, wake);
  RunPublicDelay(now);
  crew_.Flush();
  public_.Flush();
  return std::min(wake, public_delay_.NextDue());
}

void Room::RunSession(WallTime now, WallTime& wake) {
  backed_up_ = false;
  for (ticks_run_ = 0; live_; ++ticks_run_) {
    if (live_->unpaced() && (crew_.BackedUp(now) || public_.BackedUp(now))) {
      backed_up_ = true;
      wake = now + kBackedUpRetry;
      return;
    }
    if (ticks_run_ == kMostTicksAtOnce) {
      backed_up_ = live_->unpaced();
      wake = now;
      return;
    }
    std::optional<TickOutput> tick = live_->Tick(now, wake);
    if (!tick) return;
    crew_.Show(*tick);
    public_delay_.Push(*std::move(tick), now);
    RunPublicDelay(now);
  }
}

void Room::RunPublicDelay(WallTime now) {
  while (std::optional<TickOutput> tick = public_delay_.Pop(now)) {
    public_.Show(*tick);
    if (tick->ended) {
      spdlog::info("session {} ended after {} ticks", name_, tick->tick);
      live_.reset();
      public_delay_ = {};
      last_public_.reset();
      return;
    }
    if (tick->tick % kTicksBetweenForgetting == 0) live_->ForgetBefore(*tick);
    last_public_ = std::move(tick);
  }
}

std::optional<v1::SessionStatus> Room::Describe(v1::Role role) const {
  const bool is_public = role == v1::ROLE_SPECTATOR;
  if (!live_ || (is_public && !last_public_)) return std::nullopt;
  const TickOutput* tick = is_public ? nullptr : public_delay_.newest();
  if (tick == nullptr && last_public_) tick = &*last_public_;
  v1::SessionStatus status;
  status.set_name(name_);
  status.set_watchers(crew_.size() + public_.size());
  DescribeConfig(is_public ? *tick->config : live_->config(), role, status);
  if (tick != nullptr) {
    DescribeTick(*tick, status);
  } else {
    DescribeFeeds(live_->config(), FeedsOf(live_->config()), status);
  }
  return status;
}

void Room::Clear(const Refusal& reason) {
  for (const auto& [client, member] : members_) member.client->Close(reason);
  members_.clear();
  live_.reset();
  crew_ = {};
  public_delay_ = {};
  public_ = {};
  last_public_.reset();
  backed_up_ = false;
}

}  // namespace camdirector
