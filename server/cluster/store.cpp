#include "cluster/store.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <charconv>
#include <span>

#include "cluster/stream_reader.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

constexpr Seconds kLeaseLength{3};

/// Replicas take up to 9 s to elect a leader, and no lease can be renewed meanwhile.
constexpr Seconds kReplicatedLeaseLength{15};

constexpr int64_t kRequestPatienceMs = 1000;
constexpr int64_t kSlowPatienceMs = 5000;  // for the disk, or for a new stream's election

using StreamInfo = NatsOwned<jsStreamInfo, jsStreamInfo_Destroy>;

jsOptions SlowOptions() {
  jsOptions options;
  jsOptions_Init(&options);
  options.Wait = kSlowPatienceMs;
  return options;
}

bool IsMissing(natsStatus status, jsErrCode code) {
  return status == NATS_NOT_FOUND || code == JSStreamNotFoundErr;
}

std::string LeaseStream() { return fmt::format("KV_{}", kLeaseBucket); }
std::string LeaseSubject(const std::string& session) {
  return fmt::format("$KV.{}.{}", kLeaseBucket, session);
}

/// Makes a stream with `js_AddStream`, or changes one with `js_UpdateStream`.
natsStatus SetStream(decltype(js_AddStream) set, jsCtx* jet_stream, const std::string& name,
                     const std::string& subject, int replicas, jsErrCode* code = nullptr) {
  const char* subjects = subject.c_str();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = name.c_str();
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.MaxAge = std::chrono::nanoseconds(kStoredFor).count();
  config.Replicas = replicas;
  jsOptions options = SlowOptions();
  return set(nullptr, jet_stream, &config, &options, code);
}

/// Writes a lease's key only if that is at `revision`, or with 0 absent. An empty value releases
/// it.
natsStatus WriteLease(jsCtx* jet_stream, const std::string& session, const std::string& value,
                      uint64_t& revision, jsErrCode* code = nullptr) {
  NatsMessage message;
  CheckNats(natsMsg_Create(message.out(), LeaseSubject(session).c_str(), nullptr, value.data(),
                           static_cast<int>(value.size())),
            "making a message");
  if (value.empty())
    CheckNats(natsMsgHeader_Set(message.get(), "KV-Operation", "DEL"), "making a message");
  jsPubOptions options;
  jsPubOptions_Init(&options);
  options.ExpectLastSubjectSeq = revision;
  options.ExpectNoMessage = revision == 0;
  NatsOwned<jsPubAck, jsPubAck_Destroy> answer;
  const natsStatus status = js_PublishMsg(answer.out(), jet_stream, message.get(), &options, code);
  if (status == NATS_OK) revision = answer->Sequence;
  return status;
}

}  // namespace

Store::Store(const ClusterOptions& options)
    : replicas_(options.replicas),
      lease_length_(replicas_ > 1 ? kReplicatedLeaseLength : kLeaseLength),
      connection_(ConnectToNats(options)) {
  CheckReplicas(connection_, replicas_);
  jsOptions settings = SlowOptions();
  settings.Wait = kRequestPatienceMs;
  CheckNats(natsConnection_JetStream(jet_stream_.out(), connection_.get(), &settings),
            "opening JetStream");
  try {
    CreateShared();
  } catch (const NatsError& error) {
    throw NatsError(
        fmt::format("--nats: {}; NATS needs JetStream (nats-server -js), and every node the same "
                    "--nats-replicas",
                    error.what()));
  }
}

jsCtx* Store::JetStream() {
  if (has_given_up()) throw NatsError("the server is stopping");
  const natsConnStatus status = natsConnection_Status(connection_.get());
  if (status == NATS_CONN_STATUS_CLOSED && !closed_.exchange(true)) LogClosedForGood(connection_);
  if (status != NATS_CONN_STATUS_CONNECTED) throw NatsError("NATS cannot be reached");
  return jet_stream_.get();
}

bool Store::HasStream(const std::string& name) {
  StreamInfo info;
  return js_GetStreamInfo(info.out(), JetStream(), name.c_str(), nullptr, nullptr) == NATS_OK &&
         info->Config->Replicas == replicas_;
}

/// They are looked for first, since NATS may refuse to make even a stream that it has while one of
/// its servers is away.
void Store::CreateShared() {
  if (!HasStream(kLevelStream)) {
    CheckNats(SetStream(js_AddStream, JetStream(), kLevelStream, LevelSubject("*", "*"), replicas_),
              fmt::format("making the stream {}", kLevelStream));
  }
  if (HasStream(LeaseStream())) return;
  kvConfig config;
  kvConfig_Init(&config);
  config.Bucket = kLeaseBucket;
  config.TTL = std::chrono::round<std::chrono::nanoseconds>(lease_length_).count();
  config.Replicas = replicas_;
  NatsOwned<jsCtx, jsCtx_Destroy> patient;
  jsOptions options = SlowOptions();
  CheckNats(natsConnection_JetStream(patient.out(), connection_.get(), &options),
            "opening JetStream");
  NatsOwned<kvStore, kvStore_Destroy> bucket;
  CheckNats(js_CreateKeyValue(bucket.out(), patient.get(), &config),
            fmt::format("making the bucket {}", kLeaseBucket));
}

uint64_t Store::LastRevision() {
  StreamInfo info;
  jsErrCode code{};
  const natsStatus status =
      js_GetStreamInfo(info.out(), JetStream(), LeaseStream().c_str(), nullptr, &code);
  if (IsMissing(status, code)) {
    CreateShared();
    return 0;
  }
  CheckNats(status, "reading the leases");
  return info->State.LastSeq;
}

Store::LeaseEntry Store::FindLease(const std::string& session) {
  // The bucket's last revision is read first, so that a lease that is acquired after the key has
  // been read has a higher one.
  const uint64_t least_term = LastRevision() + 1;
  // This asks the leader. The library's own read of a key may be answered by a replica that lags.
  NatsMessage entry;
  const natsStatus status = js_GetLastMsg(entry.out(), JetStream(), LeaseStream().c_str(),
                                          LeaseSubject(session).c_str(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) return {.term = least_term};
  CheckNats(status, "reading a lease");
  const uint64_t revision = natsMsg_GetSequence(entry.get());
  const std::string_view value = DataOf(entry.get());
  if (value.empty()) return {.term = least_term, .revision = revision};
  // A lease names its term from its first renewal on.
  LeaseEntry lease{true, revision, revision, value == new_lease_};
  std::from_chars(value.data(), value.data() + value.size(), lease.term);
  return lease;
}

std::optional<uint64_t> Store::AcquireLease(const std::string& session, uint64_t revision) {
  jsErrCode code{};
  const natsStatus status = WriteLease(JetStream(), session, new_lease_, revision, &code);
  if (code == JSStreamWrongLastSequenceErr) return std::nullopt;
  CheckNats(status, "acquiring a lease");
  return revision;
}

uint64_t Store::RenewLease(const std::string& session, uint64_t term, uint64_t revision) {
  CheckNats(WriteLease(JetStream(), session, std::to_string(term), revision), "renewing a lease");
  return revision;
}

void Store::ReleaseLease(const std::string& session, uint64_t revision) {
  CheckNats(WriteLease(JetStream(), session, "", revision), "releasing a lease");
}

std::set<std::string> Store::SessionsWithLeases() {
  return SubjectsIn(LeaseStream(), LeaseSubject(""));
}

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

std::set<std::string> Store::LevelsOf(const std::string& session) {
  return SubjectsIn(kLevelStream, LevelSubject(session, ""));
}

std::set<std::string> Store::SubjectsIn(const std::string& stream, const std::string& prefix) {
  const std::string filter = prefix + "*";
  jsOptions options = SlowOptions();
  options.Stream.Info.SubjectsFilter = filter.c_str();
  StreamInfo info;
  CheckNats(js_GetStreamInfo(info.out(), JetStream(), stream.c_str(), &options, nullptr),
            "listing " + filter);
  std::set<std::string> words;
  if (const jsStreamStateSubjects* subjects = info->State.Subjects) {
    for (const jsStreamStateSubject& found : std::span(subjects->List, subjects->Count))
      words.insert(std::string(found.Subject).substr(prefix.size()));
  }
  return words;
}

void Store::DeleteLevel(const std::string& session, const std::string& id) {
  const std::string subject = LevelSubject(session, id);
  jsOptions options = SlowOptions();
  options.Stream.Purge.Subject = subject.c_str();
  CheckNats(js_PurgeStream(JetStream(), kLevelStream, &options, nullptr), "deleting a level");
}

uint64_t Store::Append(const std::string& subject, const std::string& piece) {
  NatsOwned<jsPubAck, jsPubAck_Destroy> answer;
  CheckNats(js_Publish(answer.out(), JetStream(), subject.c_str(), piece.data(),
                       static_cast<int>(piece.size()), nullptr, nullptr),
            "storing on " + subject);
  return answer->Sequence;
}

void Store::Read(const Range& range, const std::function<void(const Stored&)>& take) {
  NatsMessage last;
  const natsStatus status = js_GetLastMsg(last.out(), JetStream(), range.stream.c_str(),
                                          range.subject.c_str(), nullptr, nullptr);
  if (status == NATS_NOT_FOUND) return;
  CheckNats(status, "reading " + range.subject);
  ReadStream(connection_, unsubscriber_, range, natsMsg_GetSequence(last.get()),
             [&](const Stored& stored) {
               JetStream();  // so that a node that is stopping gives up
               take(stored);
             });
}

}  // namespace camdirector
