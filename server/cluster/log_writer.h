#pragma once

#include <set>

#include "cluster/lease.h"
#include "cluster/stream_contents.h"
#include "world/level.h"

namespace camdirector {

// How an owner stores a session's log in NATS. `Journal` drives the `LogWriter`, which goes on from
// the `Inheritance` that `StoredSession` found.

/// The serial of a fence: a new owner's first message, which shuts earlier owners out of the log.
inline constexpr uint64_t kFenceSerial = 1;

/// What a new owner finds in a session's stream, and goes on from.
struct Inheritance {
  /// Random for each session, and the same under all of its owners.
  uint64_t identity = RandomNumber();
  /// How many times the session has changed its owner.
  uint32_t generation = 0;
  StreamContents stream;
  std::set<std::string> levels;  // ids of all that are stored
};

/// Keeps one session's stream and levels, under one lease. Its calls wait for NATS, and try again
/// for as long as the lease holds. After a failure it stores nothing more.
class LogWriter {
 public:
  LogWriter(const Node& node, std::shared_ptr<Lease> lease, Inheritance inherited)
      : node_(node), lease_(std::move(lease)), kept_(std::move(inherited)) {}

  void WriteLevel(const std::string& id, const Level& level);

  /// Stores a chapter (a stretch of the log), and returns whether that worked. It then deletes the
  /// chapters and levels that no new owner could need, except `levels_in_use`.
  bool Write(const node::Chapter& chapter, const std::set<std::string>& levels_in_use);

  /// Gives up the lease. `discard` deletes the stream first. `heir` is as in `News`.
  void Finish(bool discard, uint64_t heir);

 private:
  /// Returns the sequence numbers of its first and last piece.
  std::pair<uint64_t, uint64_t> Append(const std::string& subject, std::string_view whole,
                                       uint64_t serial);
  void Insist(const std::function<void()>& call);
  void Trim(const std::set<std::string>& levels_in_use);

  const Node& node_;
  std::shared_ptr<Lease> lease_;
  Inheritance kept_;
  uint64_t serial_ = kFenceSerial;  // of the last chapter
  bool has_stream_ = !kept_.stream.empty();
  bool failed_ = false;
};

}  // namespace camdirector
