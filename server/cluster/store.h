#pragma once

#include <atomic>
#include <functional>
#include <optional>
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
    uint64_t term = 0;  // the holder's; with none, the least that the next one can have
    uint64_t revision = 0;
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

  LeaseEntry FindLease(const std::string& session);

  /// Returns the new term (the revision that acquired the lease), unless another node has the
  /// lease.
  std::optional<uint64_t> AcquireLease(const std::string& session);

  /// Returns the new revision.
  uint64_t RenewLease(const std::string& session, uint64_t term, uint64_t revision);
  void ReleaseLease(const std::string& session, uint64_t revision);

  std::vector<std::string> SessionsWithLogs();
  bool HasLog(const std::string& session);
  void CreateLog(const std::string& session);
  void TrimLog(const std::string& session, uint64_t first_kept);

  /// Deletes the session's levels too.
  void DeleteLog(const std::string& session);

  std::vector<std::string> LevelsOf(const std::string& session);
  void DeleteLevel(const std::string& session, const std::string& id);

  /// Returns the piece's sequence number in its stream.
  uint64_t Append(const std::string& subject, const std::string& piece);

  /// Calls `take` with each piece that a subject holds now, in order.
  void Read(const std::string& stream, const std::string& subject,
            const std::function<void(const Stored&)>& take);

  /// Whether an earlier call found that the library no longer reconnects. It does not wait.
  bool closed() const { return closed_; }

  /// Makes every request after `time` fail at once.
  void GiveUpAt(WallTime time) { give_up_at_ = time; }

 private:
  void CreateShared();
  void CreateStream(const std::string& name, const std::string& subject);

  /// Throws at once if a call could not succeed.
  jsCtx* JetStream();

  int replicas_;
  Seconds lease_length_;
  NatsConnection connection_;
  Unsubscriber unsubscriber_{connection_};
  size_t piece_bytes_ = PieceBytesOn(connection_);
  NatsOwned<jsCtx, jsCtx_Destroy> jet_stream_;
  NatsOwned<kvStore, kvStore_Destroy> leases_;
  std::atomic<WallTime> give_up_at_ = kNever;
  std::atomic<bool> closed_ = false;
};

/// NATS drops a stored message that nobody deletes after this long.
inline constexpr std::chrono::hours kStoredFor{24};

}  // namespace camdirector
