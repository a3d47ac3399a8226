#pragma once

#include "cluster/log_reader.h"
#include "host/ticks/restorer.h"

namespace camdirector {

/// A session as its last owner left it, rebuilt from the log in NATS. A new `Owner` goes on from
/// it.
struct Takeover {
  Inheritance inheritance;
  RestoredSession restored;
};

/// Rebuilds one session from its stream. Its calls wait for NATS, and throw `NatsError`, or a
/// `Refusal` if this node cannot have the session.
class StoredSession {
 public:
  StoredSession(const Node& node, std::string name) : node_(node), name_(std::move(name)) {}

  /// Runs the log while its owner is still writing it, until little is left for `TakeOver` to do.
  void Rehearse();

  /// Shuts earlier owners out of the stream, and runs the rest of the log. A log that is of no use
  /// is deleted. It is the last call.
  Takeover TakeOver(const Lease& lease);

 private:
  Takeover TakeOverAfresh(const Lease& lease, bool uses_show);
  void Read();

  /// Runs what has been read. The newest piece of that was stored at `read_at`, or before.
  void RunChapters(WallTime read_at);
  void ChooseStart(const std::vector<node::Chapter>& chapters);
  void Start(const node::Chapter& chapter, WallTime written);
  void Take(const node::Chapter& chapter, WallTime written);

  const Node& node_;
  std::string name_;
  LogReader log_{node_.lease_length};
  uint64_t last_read_ = 0;  // a sequence number of the stream
  bool fenced_ = false;
  bool uses_show_ = true;
  Inheritance inheritance_;
  std::optional<Restorer> restorer_;

  // Chapters are counted from the first that was read.
  size_t next_chapter_ = 0;
  size_t start_chapter_ = 0;
  std::optional<size_t> show_chapter_;
};

}  // namespace camdirector
