#pragma once

#include <deque>

#include "cluster/node.h"
#include "cluster/tick_reader.h"

namespace camdirector {

/// Takes one tier's ticks from a session's owner, and fetches the level that they name.
class TickReceiver {
 public:
  struct Received {
    uint64_t identity;
    uint64_t term;
    TickOutput tick;
    std::shared_ptr<const TickParts> parts;  // that it holds
  };

  TickReceiver(const Node& node, std::string session, PostToRoom post)
      : node_(node), session_(std::move(session)), mailbox_(std::move(post)) {}

  void Add(node::AiredTick message);

  /// The next tick, if it can be shown. An unpaced one waits for the level, and for readers that
  /// are `backed_up`; no other waits for anything.
  std::optional<Received> Next(bool wants_level, const std::function<bool()>& backed_up);

  bool empty() const { return waiting_.empty(); }

  /// Says what an owner must know of it.
  void Report(uint64_t term, node::Wants& wants);

  /// It has something new to report.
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
  uint64_t serial_ = 0;  // of the last one added; 0 until a whole one comes
  bool has_added_ = false;
  bool lost_track_ = false;  // since the last report
  uint64_t shown_ = 0;
  uint64_t reported_ = 0;
  bool unpaced_ = false;

  std::string level_id_;
  std::shared_ptr<const Level> level_;
  WallTime next_fetch_;  // never while one is under way
};

/// An unpaced session waits for a node that has this many ticks still to show.
inline constexpr uint64_t kMostTicksInFlight = 64;

}  // namespace camdirector
