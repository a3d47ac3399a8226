// The part of `Store` that makes, trims and deletes the stream that holds each session's log.
#include <spdlog/spdlog.h>

#include <span>

#include "cluster/jet_stream.h"
#include "cluster/store.h"
#include "cluster/subjects.h"

namespace camdirector {

std::vector<std::string> Store::SessionsWithLogs() {
  NatsOwned<jsStreamNamesList, jsStreamNamesList_Destroy> streams;
  const natsStatus status = js_StreamNames(streams.out(), JetStream(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) return {};
  CheckNats(status, "listing the logs");
  std::vector<std::string> sessions;
  for (const std::string_view name : std::span(streams->List, streams->Count)) {
    if (name.starts_with(kLogStreamPrefix))
      sessions.emplace_back(name.substr(kLogStreamPrefix.size()));
  }
  return sessions;
}

bool Store::HasLog(const std::string& session, bool is_needed) {
  StreamInfo info;
  jsErrCode code{};
  const natsStatus status =
      js_GetStreamInfo(info.out(), JetStream(), LogStream(session).c_str(), nullptr, &code);
  const bool missing = IsMissing(status, code);
  const std::lock_guard lock(mutex_);
  if (status != NATS_OK && !missing) {
    const WallTime now = WallClock::now();
    if (is_needed) silent_logs_.try_emplace(session, now, now).first->second.second = now;
    CheckNats(status, "looking for a log");
  }
  silent_logs_.erase(session);
  if (!missing && info->Config->Replicas < replicas_) short_of_replicas_.insert(session);
  return !missing;
}

std::optional<std::string> Store::SilentLog() {
  const WallTime now = WallClock::now();
  const std::lock_guard lock(mutex_);
  std::erase_if(silent_logs_,
                [&](const auto& item) { return now - item.second.second > lease_length_; });
  for (const auto& [session, failures] : silent_logs_) {
    if (now - failures.first > lease_length_) return session;
  }
  return std::nullopt;
}

void Store::CreateLog(const std::string& session) {
  for (int replicas = replicas_;; --replicas) {
    jsErrCode code{};
    const natsStatus status = SetStream(js_AddStream, JetStream(), LogStream(session),
                                        LogSubject(session), replicas, &code);
    const bool lacks_servers = code == JSClusterNoPeersErr || code == JSInsufficientResourcesErr;
    if (lacks_servers && replicas > replicas_ / 2 + 1) continue;
    // An earlier try may have worked, with fewer replicas.
    if (code == JSStreamNameExistErr && HasLog(session)) return;
    CheckNats(status, "making the stream " + LogStream(session));
    if (replicas == replicas_) return;
    spdlog::warn("session {}: its log has {} replicas until every NATS server is back", session,
                 replicas);
    const std::lock_guard lock(mutex_);
    short_of_replicas_.insert(session);
    return;
  }
}

void Store::AddMissingReplicas() {
  std::unique_lock lock(mutex_);
  const std::set<std::string> sessions = short_of_replicas_;
  lock.unlock();
  for (const std::string& session : sessions) {
    jsErrCode code{};
    const natsStatus status = SetStream(js_UpdateStream, JetStream(), LogStream(session),
                                        LogSubject(session), replicas_, &code);
    if (status == NATS_OK)
      spdlog::info("session {}: its log has all {} replicas", session, replicas_);
    if (status != NATS_OK && !IsMissing(status, code)) return;
    const std::lock_guard erasing(mutex_);
    short_of_replicas_.erase(session);
  }
}

void Store::DeletePiece(const std::string& session, uint64_t sequence) {
  CheckNats(js_DeleteMsg(JetStream(), LogStream(session).c_str(), sequence, nullptr, nullptr),
            "trimming a log");
}

void Store::TrimLog(const std::string& session, uint64_t first_kept) {
  jsOptions options = SlowOptions();
  options.Stream.Purge.Sequence = first_kept;
  CheckNats(js_PurgeStream(JetStream(), LogStream(session).c_str(), &options, nullptr),
            "trimming a log");
}

void Store::DeleteLog(const std::string& session) {
  jsOptions options = SlowOptions();
  jsErrCode code{};
  const natsStatus status =
      js_DeleteStream(JetStream(), LogStream(session).c_str(), &options, &code);
  if (!IsMissing(status, code)) CheckNats(status, "deleting a log");
  for (const std::string& id : LevelsOf(session)) DeleteLevel(session, id);
}

}  // namespace camdirector
