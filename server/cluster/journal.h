#pragma once

#include "cluster/log_writer.h"
#include "host/recording/keyframe_timer.h"
#include "host/ticks/session_host.h"

namespace camdirector {

/// Cuts a session's log into chapters for its stream. It lives on the session's thread, and never
/// waits.
class Journal final : public LogListener {
 public:
  Journal(const Node& node, const std::shared_ptr<Lease>& lease, const Inheritance& inherited,
          PostToRoom post);

  void Opened(const Session& session) override;
  void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
              Seconds behind) override;
  void ShownToSpectators(const TickOutput& tick);

  /// Says where a level is to be found, and has it stored if it is new.
  void Place(const PlacedLevel& placed, node::LevelPlace& message);

  /// The number of the chapter that will hold the session as it is now. `urgent` has it cut without
  /// waiting for more entries.
  uint64_t Bookmark(bool urgent);

  /// That of the last chapter that NATS has stored.
  uint64_t confirmed() const { return confirmed_; }

  /// Cuts a chapter if one is due, and returns when to call again.
  WallTime Run(const SessionHost& host, WallTime now);

  /// Hands over what is left, and then the lease. `discard` deletes the stream.
  void Finish(const SessionHost& host, bool discard);

  uint64_t identity() const { return identity_; }
  bool failed() const { return failed_; }

  /// So much waits to be stored that senders should wait too.
  bool backed_up() const;

 private:
  struct StoredLevel {
    std::weak_ptr<const Level> level;
    std::string id;
    WallTime stored;
  };

  void Cut(const SessionHost& host, WallTime now);

  uint64_t identity_;
  PostWork queue_;
  std::shared_ptr<LogWriter> writer_;  // used on that queue alone
  Mailbox mailbox_;
  KeyframeTimer keyframes_;
  Instant last_keyframe_;
  Instant spectators_;
  std::vector<StoredLevel> stored_levels_;

  node::Chapter chapter_;
  size_t chapter_bytes_ = 0;
  bool dirty_ = false;
  bool urgent_ = false;
  WallTime last_cut_;
  uint64_t cut_ = 0;  // the number of the last chapter handed to the writer
  uint64_t confirmed_ = 0;
  bool failed_ = false;
};

}  // namespace camdirector
