// The part of `Store` that keeps the bucket of leases, which says who owns each session.
#include <fmt/core.h>

#include <charconv>

#include "cluster/jet_stream.h"
#include "cluster/store.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

std::string LeaseStream() { return fmt::format("KV_{}", kLeaseBucket); }
std::string LeaseSubject(const std::string& session) {
  return fmt::format("$KV.{}.{}", kLeaseBucket, session);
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

void Store::CreateLeaseBucket() {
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

}  // namespace camdirector
