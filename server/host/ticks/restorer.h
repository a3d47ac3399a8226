#pragma once

#include "host/senders/participants.h"
#include "host/ticks/public_delay.h"
#include "host/ticks/tick_sink.h"
#include "session/rebuild.h"

namespace camdirector {

/// A session as its last server left it. `SessionHost` goes on from it.
struct RestoredSession {
  std::unique_ptr<LiveSession> live;  // null if there is none to go on with
  bool exact = false;                 // or else its cameras have started anew
  std::vector<Participant> away;      // the publishers and peers who may return
  std::optional<Step> last_shown;     // the last step that the last server aired
  v1::Aired spectators;
  AiredPast spectators_past;
  PublicDelay held;  // what spectators have not yet been shown

  /// The ticks since the last `Restorer::Settle`, or else the last one. They are in the log, but
  /// may not have reached other nodes.
  ByTier<std::vector<TickOutput>> doubtful;
};

/// Runs a stored log again, for a cluster's takeover and for a server that restarts. Times are on
/// this server's clock.
class Restorer {
 public:
  /// `generation` is how many servers have run the session before.
  Restorer(std::string name, uint32_t generation, const HostOptions& options, Usage& usage,
           LiveSession::Records records)
      : name_(std::move(name)),
        generation_(generation),
        options_(options),
        usage_(usage),
        records_(records) {}
  Restorer(const Restorer&) = delete;
  Restorer& operator=(const Restorer&) = delete;

  /// The first call. `entries` are as for `Rebuild`. With `has_show`, `Restore` will follow, and no
  /// tick is run until then. Throws `Refusal` if this server cannot have the session.
  void Start(const v1::Keyframe& keyframe, std::vector<v1::LogEntry> entries, bool has_show,
             WallTime written);

  void Pass(const v1::Keyframe& keyframe) { rebuild_->Pass(keyframe); }

  /// After a `BadState`, from this or from `Start`, a new restorer with no show may still work.
  void Restore(v1::SavedShow show);

  /// `shown` is the instant that a tick showed.
  void Take(const v1::LogEntry& entry, Instant shown, WallTime arrived);

  /// Notes who may return, and what spectators had been shown, when the log so far was `written`.
  template <typename Tickets>
  void Stand(const Tickets& tickets, const v1::Aired& spectators, WallTime written) {
    restored_.away.clear();
    for (const auto& ticket : tickets)
      restored_.away.push_back(ParticipantOf(ticket, restored_.live->session()));
    restored_.spectators = spectators;
    DropAired(written);
  }

  /// Says that the ticks so far have reached their watchers.
  void Settle();

  /// The last call.
  RestoredSession Finish(WallTime now);

 private:
  void Doubt(Tier tier, const TickOutput& tick);
  void DropAired(WallTime written);

  std::string name_;
  uint32_t generation_;
  const HostOptions& options_;
  Usage& usage_;
  LiveSession::Records records_;
  RestoredSession restored_;
  std::optional<Rebuild> rebuild_;
  WallTime arrived_;  // when the entry that is being taken first came
  std::deque<std::pair<TickOutput, WallTime>> unaired_;
  ByTier<bool> settled_{};                 // `doubtful` holds only the last settled tick
  std::optional<TickOutput> forgettable_;  // once the ticks before it are not in doubt
};

}  // namespace camdirector
