#pragma once

#include "cluster/log_writer.h"
#include "host/recording/keyframe_timer.h"
#include "host/ticks/session_host.h"

namespace camdirector {

/// Cuts a session's log into chapters, the stretches of about 0.1 s that NATS stores, and hands
/// them to a `LogWriter`. `Owner` keeps one on the session's thread. It never waits.
class Journal final : public LogListener {
 public:
  Journal(const Node& node, const std::shared_ptr<Lease>& lease, const Inheritance& inherited,
          PostToRoom post);

  void Opened(const Session& session) override;
  void Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
              WallTime at) override;

  /// A game that has ended logs nothing, but its delayed play airs on.
  void NoteShownToSpectators() { dirty_ = true; }

  /// Puts a level's id and position in `message`, and has the level stored if it is new.
  void Place(const PlacedLevel& placed, node::LevelPlace& message);

  /// The number of the chapter that will hold the session as it is now. `urgent` has it stored
  /// without waiting for more entries.
  uint64_t Bookmark(bool urgent);

  /// The number of the last chapter that NATS has stored.
  uint64_t confirmed() const { return confirmed_; }

  /// Cuts a chapter if one is due, and returns when to call again.
  WallTime Run(const SessionHost& host, WallTime now);

  /// Queues the last chapter, then the lease's release. `discard` deletes the stored log instead.
  /// `heir` is as in `News`.
  void Finish(const SessionHost& host, bool discard, uint64_t heir);

  /// The session's random number, which stays the same under all of its owners.
  uint64_t identity() const { return identity_; }
  bool failed() const { return failed_; }

  /// Whether so much log waits to be stored that senders must be slowed.
  bool backed_up() const;

 private:
  struct KnownLevel {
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
  std::vector<KnownLevel> stored_levels_;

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
