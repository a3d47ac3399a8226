#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "cluster/messages.h"
#include "cluster/nats_connection.h"
#include "cluster/unsubscriber.h"
#include "host/common/wall_time.h"

namespace camdirector {

/// Reads and writes the leases, logs and levels in JetStream; a node's rooms share one through
/// `Node`. Its requests wait for NATS and throw `NatsError`, so no session's thread may make one.
class Store {
 public:
  struct LeaseEntry {
    bool held = false;
    uint64_t term = 0;         // the holder's; with none, the least that the next one can have
    uint64_t revision = 0;     // of the key, even if that says it is released; 0 if there is none
    bool ours_unused = false;  // this node acquired it, and has never renewed it
  };

  /// The pieces of one subject, from a sequence number on.
  struct Range {
    std::string stream;
    std::string subject;
    uint64_t from = 1;
    int at_once = 1;  // how many to ask for in one go
  };

  struct Stored {
    node::Piece piece;
    uint64_t sequence;
    std::chrono::nanoseconds time;  // on the NATS server's clock
  };

  explicit Store(const ClusterOptions& options);

  ~Store() { unsubscriber_.Close(); }

  /// How long a lease outlives its last renewal.
  Seconds lease_length() const { return lease_length_; }
  size_t piece_bytes() const { return piece_bytes_; }
  bool replicated() const { return replicas_ > 1; }

  /// Throws unless the bucket answers.
  void CheckLeases() { LastRevision(); }

  /// A session whose lease was released in the last length of a lease still counts.
  std::set<std::string> SessionsWithLeases();

  LeaseEntry FindLease(const std::string& session);

  /// Returns the new term (the revision that acquired the lease), unless another node has the
  /// lease. `revision` is that which `FindLease` gave.
  std::optional<uint64_t> AcquireLease(const std::string& session, uint64_t revision);

  /// Returns the new revision.
  uint64_t RenewLease(const std::string& session, uint64_t term, uint64_t revision);
  void ReleaseLease(const std::string& session, uint64_t revision);

  std::vector<std::string> SessionsWithLogs();

  /// With `is_needed`, a failure counts towards `SilentLog`.
  bool HasLog(const std::string& session, bool is_needed = false);

  /// A session whose log has been needed, and has not answered, for the last length of a lease.
  std::optional<std::string> SilentLog();

  /// While a server is away, NATS makes no stream with a replica on every one. A log then starts
  /// with fewer, until `AddMissingReplicas` works.
  void CreateLog(const std::string& session);
  void AddMissingReplicas();
  void DeletePiece(const std::string& session, uint64_t sequence);
  void TrimLog(const std::string& session, uint64_t first_kept);

  /// Deletes the session's levels too.
  void DeleteLog(const std::string& session);

  std::set<std::string> LevelsOf(const std::string& session);
  void DeleteLevel(const std::string& session, const std::string& id);

  /// Returns the piece's sequence number in its stream.
  uint64_t Append(const std::string& subject, const std::string& piece);

  /// Calls `take` with each piece that the range holds now, in order.
  void Read(const Range& range, const std::function<void(const Stored&)>& take);

  /// Whether an earlier call found that the library no longer reconnects. It does not wait.
  bool closed() const { return closed_; }

  /// Makes every request after `time` fail at once.
  void GiveUpAt(WallTime time) { give_up_at_ = time; }
  bool has_given_up() const { return WallClock::now() >= give_up_at_.load(); }

 private:
  void CreateShared();
  void CreateLeaseBucket();

  /// Whether the stream exists, with the replicas that this node was told.
  bool HasStream(const std::string& name);

  /// The newest revision in the bucket of leases. It makes the bucket again if NATS has lost it.
  uint64_t LastRevision();

  /// The last words of a stream's subjects that start with `prefix`.
  std::set<std::string> SubjectsIn(const std::string& stream, const std::string& prefix);

  /// Throws at once if a call could not succeed.
  jsCtx* JetStream();

  int replicas_;
  Seconds lease_length_;
  NatsConnection connection_;
  Unsubscriber unsubscriber_{connection_};
  size_t piece_bytes_ = PieceBytesOn(connection_);
  NatsOwned<jsCtx, jsCtx_Destroy> jet_stream_;
  std::string new_lease_ = "new " + std::to_string(RandomNumber());   // the value that acquires one
  std::mutex mutex_;                                                  // guards the next two
  std::map<std::string, std::pair<WallTime, WallTime>> silent_logs_;  // the first and last failure
  std::set<std::string> short_of_replicas_;                           // sessions
  std::atomic<WallTime> give_up_at_ = kNever;
  std::atomic<bool> closed_ = false;
};

/// NATS drops a stored message that nobody deletes after this long.
inline constexpr std::chrono::hours kStoredFor{24};

}  // namespace camdirector
