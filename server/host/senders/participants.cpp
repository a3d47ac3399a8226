#include "host/senders/participants.h"

#include <spdlog/spdlog.h>

#include "session/keyframe.h"

namespace camdirector {

Participant* Participants::Find(const Client* client) {
  const auto found =
      std::ranges::find(all_, client, [](const Participant& one) { return one.client.get(); });
  return found != all_.end() ? &*found : nullptr;
}

Participant* Participants::FindReturning(const v1::Hello& hello) {
  const auto found = std::ranges::find_if(all_, [&](const Participant& one) {
    const bool same_run = hello.instance() != 0 && one.instance == hello.instance();
    return one.role == hello.role() && one.name == hello.name() && (!one.name.empty() || same_run);
  });
  return found != all_.end() ? &*found : nullptr;
}

void Participants::Disconnect(const Client* client, LiveSession* live, WallTime now) {
  Participant* leaver = Find(client);
  if (leaver == nullptr) return;
  if (live == nullptr || leaver->id == 0) {
    all_.remove_if([&](const Participant& one) { return &one == leaver; });
    return;
  }
  leaver->client.reset();
  leaver->expires = After(now, Seconds(live->session().config()->reconnect_grace()));
  if (Streams(leaver->role))
    spdlog::info("session {}: {} {} is away", session_name_, EnumName(leaver->role),
                 Quoted(leaver->name));
  Leave(leaver->id, leaver->MayReturn(), *live);
}

void Participants::Leave(SenderId id, bool may_return, LiveSession& live) {
  live.Log(LeaveEntry(id, may_return));
  if (may_return) return;
  all_.remove_if([&](const Participant& one) { return one.id == id; });
  DismissIfEnded(live);
}

void Participants::DismissIfEnded(LiveSession& live) {
  if (!live.session().ended()) return;
  all_.remove_if([&](const Participant& one) {
    if (!Streams(one.role)) return false;
    if (one.client) one.client->Close({v1::CODE_SESSION_ENDED, "the session has ended"});
    live.Forget(one.id);
    return true;
  });
}

void Participants::Expire(LiveSession& live, WallTime now, WallTime& wake) {
  idle_since_ = idle_since_.value_or(now);
  const WallTime idle_at = *idle_since_ + std::chrono::seconds(limits_.idle_seconds);
  if (!live.session().ended()) wake = std::min(wake, idle_at);
  for (Participant& one : all_) {
    if (now < idle_at || !Streams(one.role)) continue;
    if (const auto client = std::exchange(one.client, nullptr)) {
      client->Close({v1::CODE_SESSION_ENDED,
                     "the session was idle for {} s, the most that {} allows", limits_.idle_seconds,
                     FlagOf(&Limits::idle_seconds)});
    }
    one.expires = now;
  }
  while (!all_.empty()) {
    const auto first = std::ranges::min_element(all_, {}, &Participant::expires);
    if (first->expires > now) {
      wake = std::min(wake, first->expires);
      return;
    }
    Leave(first->id, /*may_return=*/false, live);
  }
}

void Participants::Tell(const Notice& notice) {
  if (notice.message.has_warning())
    spdlog::warn("session {}: {}", session_name_, notice.message.warning().message());
  for (const Participant& one : all_) {
    if (one.client && (notice.to == 0 ? one.role != v1::ROLE_PEER : notice.to == one.id)) {
      one.client->Queue(notice.message);
      one.client->Flush();
    }
  }
}

}  // namespace camdirector
