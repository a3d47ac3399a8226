#pragma once

#include "camdirector/v1/api.pb.h"
#include "host/recording/recorded_acks.h"
#include "host/senders/participants.h"
#include "host/ticks/live_session.h"
#include "host/ticks/load_monitor.h"
#include "host/ticks/public_delay.h"
#include "host/ticks/restorer.h"
#include "host/ticks/tick_sink.h"

namespace camdirector {

/// Runs the session under one name, once there is one, for its publishers, peers and operators, and
/// airs its ticks to a `TickSink`. `LocalRoom` or a cluster's `Owner` holds it, and supplies the
/// time.
class SessionHost {
 public:
  /// `listener` may be null.
  SessionHost(std::string name, const HostOptions& options, Usage& usage, TickSink& sink,
              LogListener* listener = nullptr)
      : name_(std::move(name)),
        options_(options),
        usage_(usage),
        sink_(sink),
        listener_(listener) {}

  /// Goes on with a session that began on another server. This host must have no session yet.
  void Continue(RestoredSession restored, WallTime now);

  /// The same after a restart, which the watchers have not outlived. `standing` is the last one in
  /// the session's recording.
  void TakeUp(RestoredSession restored, const v1::Standing& standing, WallTime now);

  /// Call before `Clear` when a single server stops. It says what becomes of the session.
  void Suspend(WallTime now);

  void Join(const std::shared_ptr<Client>& client, const v1::Hello& hello, WallTime now);

  /// Takes a participant's messages. An operator's are commands that `Audiences` has already vetted
  /// and acknowledged.
  void Receive(Client& client, std::vector<v1::ClientMessage> messages, WallTime now);

  /// Takes one operator's command that `Audiences` has vetted. Throws `Refusal`.
  void Command(const Client* client, v1::ClientMessage command, WallTime now) {
    Take(participants_.Find(client), std::move(command), now);
  }
  void Leave(const Client* client, WallTime now) {
    participants_.Disconnect(client, live_.get(), now);
  }

  /// Airs what is due, and returns when to call again if nothing else happens first.
  WallTime Run(WallTime now);

  /// Empty if there is no session, as far as the role may know.
  std::optional<v1::SessionStatus> Describe(v1::Role role, size_t watchers, bool with_past) const;

  /// Drops the session, and sends everyone away.
  void Clear(const Refusal& reason);

  /// Null while there is no session.
  const LiveSession* live() const { return live_.get(); }
  const Participants& participants() const { return participants_; }

  /// The last tick that spectators have been shown.
  const v1::Aired& spectators() const { return spectators_; }

  /// An unpaced session is waiting for a reader, so its publisher should wait too.
  bool backed_up() const { return backed_up_; }

  /// How many ticks the last `Run` ran.
  int ticks_run() const { return ticks_run_; }

  /// The share of real time that the session's cameras and messages take.
  double load() const { return live_ ? monitor_->own_load() : 0; }

 private:
  void Adopt(std::unique_ptr<LiveSession> live);
  void Tell(const Notice& notice);
  void Take(Participant* sender, v1::ClientMessage message, WallTime now);
  void RunSession(WallTime now, WallTime& wake);
  void Show(Tier tier, const TickOutput& tick);
  void RunPublicDelay(WallTime now);
  void DropSession();

  /// Null unless a restart could take the session up. In a cluster it could not.
  Recorder* RecorderForRestart() const {
    return live_ && listener_ == nullptr ? live_->recorder() : nullptr;
  }
  v1::Standing Standing() const;
  WallTime RecordStanding(WallTime now);

  std::string name_;
  const HostOptions& options_;
  Usage& usage_;
  TickSink& sink_;
  LogListener* listener_;
  Participants participants_{name_, options_.limits};
  std::unique_ptr<LiveSession> live_;
  PublicDelay public_delay_;
  std::optional<TickOutput> last_public_;
  v1::Aired spectators_;
  AiredPast spectators_past_;
  RecordedAcks acks_;
  WallTime next_standing_;

  // After a restart.
  size_t awaited_subscriptions_ = 0;
  WallTime await_until_;
  ByTier<Instant> maybe_seen_;  // the last server may have aired up to here, and not recorded that

  std::deque<v1::PastWarning> warnings_;  // the latest
  std::optional<LoadMonitor> monitor_;    // of the session in `live_`
  WallTime rest_until_;  // an overloaded session takes messages, and runs no tick, until then
  int ticks_run_ = 0;
  int public_ticks_run_ = 0;
  bool backed_up_ = false;
};

}  // namespace camdirector
