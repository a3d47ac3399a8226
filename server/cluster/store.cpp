#include "cluster/store.h"

#include <fmt/core.h>

#include <span>

#include "cluster/jet_stream.h"
#include "cluster/stream_reader.h"
#include "cluster/subjects.h"

namespace camdirector {
namespace {

constexpr Seconds kLeaseLength{3};

/// Replicas take up to 9 s to elect a leader, and no lease can be renewed meanwhile.
constexpr Seconds kReplicatedLeaseLength{15};

constexpr int64_t kRequestPatienceMs = 1000;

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
  CreateLeaseBucket();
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
