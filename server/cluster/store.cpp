#include "cluster/store.h"

#include <fmt/core.h>

#include <charconv>
#include <span>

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

}  // namespace

Store::Store(const ClusterOptions& options)
    : replicas_(options.replicas),
      lease_length_(replicas_ > 1 ? kReplicatedLeaseLength : kLeaseLength),
      connection_(ConnectToNats(options)) {
  if (replicas_ > 1) CheckMayReplicate(connection_);
  jsOptions settings = SlowOptions();
  settings.Wait = kRequestPatienceMs;
  CheckNats(natsConnection_JetStream(jet_stream_.out(), connection_.get(), &settings),
            "opening JetStream");
  try {
    CreateShared();
    CheckNats(js_KeyValue(leases_.out(), JetStream(), kLeaseBucket), "opening the leases");
  } catch (const NatsError& error) {
    throw NatsError(
        fmt::format("--nats: {}; NATS needs JetStream (nats-server -js), and every node the same "
                    "--nats-replicas",
                    error.what()));
  }
}

jsCtx* Store::JetStream() {
  if (WallClock::now() >= give_up_at_.load()) throw NatsError("the server is stopping");
  const natsConnStatus status = natsConnection_Status(connection_.get());
  if (status == NATS_CONN_STATUS_CLOSED && !closed_.exchange(true)) LogClosedForGood(connection_);
  if (status != NATS_CONN_STATUS_CONNECTED) throw NatsError("NATS cannot be reached");
  return jet_stream_.get();
}

void Store::CreateShared() {
  CreateStream(kLevelStream, LevelSubject("*", "*"));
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

void Store::CreateStream(const std::string& name, const std::string& subject) {
  const char* subjects = subject.c_str();
  jsStreamConfig config;
  jsStreamConfig_Init(&config);
  config.Name = name.c_str();
  config.Subjects = &subjects;
  config.SubjectsLen = 1;
  config.MaxAge = std::chrono::nanoseconds(kStoredFor).count();
  config.Replicas = replicas_;
  jsOptions options = SlowOptions();
  CheckNats(js_AddStream(nullptr, JetStream(), &config, &options, nullptr),
            "making the stream " + name);
}

Store::LeaseEntry Store::FindLease(const std::string& session) {
  // The bucket's last revision is read first, so that a lease that is acquired after the key has
  // been read has a higher one.
  StreamInfo info;
  jsErrCode code{};
  const natsStatus status = js_GetStreamInfo(
      info.out(), JetStream(), fmt::format("KV_{}", kLeaseBucket).c_str(), nullptr, &code);
  if (IsMissing(status, code)) {
    CreateShared();  // NATS has lost its data
    return {};
  }
  CheckNats(status, "reading the leases");
  NatsOwned<kvEntry, kvEntry_Destroy> entry;
  const natsStatus found = kvStore_Get(entry.out(), leases_.get(), session.c_str());
  if (found == NATS_NOT_FOUND) return {.term = info->State.LastSeq + 1};
  CheckNats(found, "reading a lease");
  // A lease names its term from its first renewal on.
  LeaseEntry lease{true, kvEntry_Revision(entry.get()), kvEntry_Revision(entry.get())};
  const auto* value = static_cast<const char*>(kvEntry_Value(entry.get()));
  std::from_chars(value, value + kvEntry_ValueLen(entry.get()), lease.term);
  return lease;
}

std::optional<uint64_t> Store::AcquireLease(const std::string& session) {
  JetStream();
  uint64_t revision = 0;
  const natsStatus status = kvStore_CreateString(&revision, leases_.get(), session.c_str(), "new");
  if (status == NATS_ERR) return std::nullopt;
  CheckNats(status, "acquiring a lease");
  return revision;
}

uint64_t Store::RenewLease(const std::string& session, uint64_t term, uint64_t revision) {
  JetStream();
  uint64_t renewed = 0;
  CheckNats(kvStore_UpdateString(&renewed, leases_.get(), session.c_str(),
                                 std::to_string(term).c_str(), revision),
            "renewing a lease");
  return renewed;
}

/// The library's delete takes no revision, and so could end another node's lease. This writes the
/// same marker, but only over our own.
void Store::ReleaseLease(const std::string& session, uint64_t revision) {
  const std::string subject = fmt::format("$KV.{}.{}", kLeaseBucket, session);
  NatsMessage marker;
  CheckNats(natsMsg_Create(marker.out(), subject.c_str(), nullptr, nullptr, 0), "making a message");
  CheckNats(natsMsgHeader_Set(marker.get(), "KV-Operation", "DEL"), "making a message");
  jsPubOptions options;
  jsPubOptions_Init(&options);
  options.ExpectLastSubjectSeq = revision;
  CheckNats(js_PublishMsg(nullptr, JetStream(), marker.get(), &options, nullptr),
            "releasing a lease");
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

bool Store::HasLog(const std::string& session) {
  StreamInfo info;
  jsErrCode code{};
  const natsStatus status =
      js_GetStreamInfo(info.out(), JetStream(), LogStream(session).c_str(), nullptr, &code);
  if (IsMissing(status, code)) return false;
  CheckNats(status, "looking for a log");
  return true;
}

void Store::CreateLog(const std::string& session) {
  CreateStream(LogStream(session), LogSubject(session));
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

std::vector<std::string> Store::LevelsOf(const std::string& session) {
  const std::string filter = LevelSubject(session, "*");
  jsOptions options = SlowOptions();
  options.Stream.Info.SubjectsFilter = filter.c_str();
  StreamInfo info;
  CheckNats(js_GetStreamInfo(info.out(), JetStream(), kLevelStream, &options, nullptr),
            "listing the levels");
  std::vector<std::string> ids;
  if (const jsStreamStateSubjects* subjects = info->State.Subjects) {
    for (const jsStreamStateSubject& level : std::span(subjects->List, subjects->Count))
      ids.push_back(std::string(level.Subject).substr(filter.size() - 1));
  }
  return ids;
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

void Store::Read(const std::string& stream, const std::string& subject,
                 const std::function<void(const Stored&)>& take) {
  const std::string reading = "reading " + subject;
  jsOptions slow = SlowOptions();
  NatsMessage last;
  const natsStatus status =
      js_GetLastMsg(last.out(), JetStream(), stream.c_str(), subject.c_str(), &slow, nullptr);
  if (status == NATS_NOT_FOUND) return;
  CheckNats(status, reading);

  jsSubOptions options;
  jsSubOptions_Init(&options);
  options.Stream = stream.c_str();
  options.Ordered = true;
  NatsSubscription reader;
  CheckNats(js_SubscribeSync(reader.out(), JetStream(), subject.c_str(), &slow, &options, nullptr),
            reading);
  const std::shared_ptr<void> ending(
      nullptr, [&](void* /*nothing*/) { unsubscriber_.End(std::move(reader)); });
  for (Stored stored{}; stored.sequence < natsMsg_GetSequence(last.get());) {
    JetStream();
    NatsMessage message;
    CheckNats(natsSubscription_NextMsg(message.out(), reader.get(), kSlowPatienceMs), reading);
    NatsOwned<jsMsgMetaData, jsMsgMetaData_Destroy> about;
    CheckNats(natsMsg_GetMetaData(about.out(), message.get()), reading);
    stored.sequence = about->Sequence.Stream;
    stored.time = std::chrono::nanoseconds(about->Timestamp);
    const std::string_view data = DataOf(message.get());
    if (stored.piece.ParseFromArray(data.data(), static_cast<int>(data.size()))) take(stored);
  }
}

}  // namespace camdirector
