#pragma once

#include <deque>

#include "cluster/node.h"
#include "cluster/tick_merger.h"
#include "cluster/tick_reader.h"

namespace camdirector {

/// Queues the ticks that a session's owner relays, and fetches the level that they name.
/// `ClusterRoom` keeps one for each tier (the crew or the spectators) that has watchers.
class TickReceiver {
 public:
  struct Received {
    TickMerger::Source source;
    TickOutput tick;
    std::shared_ptr<const TickParts> parts;  // what the tick holds
  };

  TickReceiver(const Node& node, std::string session, PostToRoom post)
      : node_(node), session_(std::move(session)), mailbox_(std::move(post)) {}

  /// After a gap it asks for the missing ticks, and drops later ones until those have come.
  void Add(node::AiredTick message, WallTime now);

  /// Stops following the owner's ticks until a whole one comes.
  void SkipAhead();

  /// Returns the next tick, if it can be shown. Only a tick of an unpaced session (speed 0) waits:
  /// for its level, and for watchers that are `backed_up`.
  std::optional<Received> Next(bool wants_level, const std::function<bool()>& backed_up);

  bool empty() const { return waiting_.empty(); }

  /// Fills in, for the owner with this term, the last tick shown and which ticks are
  /// needed.
  void Report(uint64_t term, node::Wants& wants);

  /// Whether `Report` has something to say that should not wait for the next regular report.
  bool has_news() const;

 private:
  struct Waiting {
    node::AiredTick message;
    bool after_gap;
    size_t bytes;
  };

  void Fetch(const std::string& id);

  const Node& node_;
  std::string session_;
  Mailbox mailbox_;
  TickReader reader_;
  std::deque<Waiting> waiting_;
  size_t waiting_bytes_ = 0;
  uint64_t term_ = 0;
  uint64_t identity_ = 0;
  uint64_t serial_ = 0;   // of the last tick added in that term
  bool follows_ = false;  // or else it waits for a whole tick
  WallTime missing_since_ = kNever;
  bool has_added_ = false;
  bool lost_track_ = false;  // a tick was missed since the last report
  uint64_t shown_ = 0;
  uint64_t reported_ = 0;
  bool unpaced_ = false;

  std::string level_id_;
  std::shared_ptr<const Level> level_;
  bool level_refused_ = false;  // by this node's limits
  WallTime next_fetch_;         // `kNever` while a fetch is under way
};

/// An unpaced session waits for a node that has this many ticks still to show.
inline constexpr uint64_t kMostTicksInFlight = 64;

/// How long a node waits for ticks that it has asked for again, before it goes on without them.
inline constexpr Seconds kLongestResendWait{3};

}  // namespace camdirector
