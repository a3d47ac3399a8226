#pragma once

#include <optional>
#include <vector>

#include "camdirector/v1/log.pb.h"
#include "session/camera_system.h"
#include "session/intake.h"
#include "session/warning_watch.h"

namespace camdirector {

/// Each server that runs a session numbers its ticks from a new multiple of this.
inline constexpr uint64_t kTicksOfAnOwner = uint64_t{1} << 32U;

/// The first epoch, tick and shot numbers of a session. One that is rebuilt starts higher.
struct Numbering {
  uint32_t epoch = 1;
  uint64_t tick = 0;
  uint32_t shot = 0;
};

/// Something that the session has to tell a sender.
struct Notice {
  SenderId to = 0;  // 0 for every publisher and operator
  v1::ServerMessage message;
};

/// One match: a pure function of its log. It reads no clock, socket or file. Its caller decides
/// when ticks happen and who may send what: `LiveSession` in a server, and `Renderer` offline.
class Session {
 public:
  /// `speed` is in game seconds a real second, or 0 for unpaced. Refuses a bad config.
  Session(const v1::SessionConfig& config, double speed, const Limits& limits,
          const Numbering& numbering = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Takes one log entry. Only entries change what a session shows. A tick has an output, once
  /// there is something to show. Throws `Refusal`, having changed nothing. After a `BadState`,
  /// which only saved state can cause, the session is of no more use.
  std::optional<TickOutput> Apply(const v1::LogEntry& entry);

  /// Like `Apply`, for a caller that has already checked that the sender may send the message.
  std::optional<TickOutput> ApplyPermitted(const v1::LogEntry& entry);

  /// Lets the next tick use the memory of one that has been aired.
  void Recycle(TickOutput aired) { spare_pictures_ = std::move(aired.pictures); }

  /// Answers to commands, and warnings, since the last call.
  std::vector<Notice> TakeNotices() { return std::exchange(notices_, {}); }

  /// Levels that have arrived since the last call. A tick builds any that it needs, unless another
  /// thread has by then.
  std::vector<std::shared_ptr<const Level>> TakeLevels() { return intake_.TakeLevels(); }

  /// The size of the session's history and of unfinished level uploads.
  size_t bytes() const { return timeline_.bytes() + intake_.upload_bytes(); }

  /// Says that no watcher is still to be shown this tick, or an earlier one.
  void NoteAired(const TickOutput& tick) {
    aired_tick_ = tick.tick;
    aired_ = {tick.epoch, tick.time};
  }

  /// Frees the history that neither later ticks nor the replay window need. Changes no result.
  void Forget();

  /// Calls `NoteAired` and then `Forget`.
  void ForgetBefore(const TickOutput& aired) {
    NoteAired(aired);
    Forget();
  }

  /// The entry that gives up the oldest slice of the replay window. Empty if the rest of the window
  /// has to be kept anyway, for ticks that are still to be aired.
  std::optional<v1::LogEntry> ShorterReplayWindow() const;

  /// How far back from the time on air a replay may start.
  Micros replay_window_kept() const { return time_ - cameras_.replays().window_start().time; }

  /// The entry that makes a session which has been rebuilt from this moment's keyframe exact.
  v1::SavedGame SaveGame() const;

  /// The entry that brings the cameras and outputs of such a session to where they are now, once it
  /// has taken the log up to here without its ticks. Empty before the first tick.
  std::optional<v1::SavedShow> SaveShow() const;

  /// Lets the caller time each camera. It changes no result.
  void ReportFilming(Filmed filmed) { cameras_.ReportFilming(std::move(filmed)); }

  Upcoming upcoming() const { return timeline_.Next(config()); }
  const Numbering& numbering() const { return numbering_; }
  uint64_t next_tick() const { return next_tick_; }

  /// As the sender of the latest level named it, or empty.
  const std::string& level_file() const { return level_file_; }
  const Timeline& timeline() const { return timeline_; }
  const Intake& intake() const { return intake_; }
  const CameraSystem& cameras() const { return cameras_; }
  const Sender& sender(SenderId id) const { return intake_.sender(id); }
  /// The config on air, without its `Overrides`.
  const std::shared_ptr<const v1::SessionConfig>& config() const {
    return cameras_.table().config();
  }

  /// The config under which what the game sends now will air, but for `Timeline::ShiftOnTheWayTo`
  /// and timed commands.
  std::shared_ptr<const v1::SessionConfig> ConfigOfNewestEpoch() const {
    const auto coming = timeline_.ConfigOnTheWayTo(timeline_.newest().number);
    return coming ? coming : config();
  }

  /// A copy of `ConfigOfNewestEpoch`, with `Timeline::ShiftOnTheWayTo` and any overrides applied.
  v1::SessionConfig ShiftedConfigOfNewestEpoch() const;

  /// Whether a message is a publisher's camera command that is meant for an epoch which has not yet
  /// come to air, and would do harm to the one before. Its entry should then say so.
  bool IsForNewestEpoch(SenderId id, const v1::ClientMessage& message) const;

  /// The game has ended. The cameras may still be playing it out.
  bool ended() const { return timeline_.newest().closed; }

 private:
  void Restore(const v1::SavedGame& saved);
  void Restore(const v1::SavedShow& saved);
  void SaveOrRestoreCameras(StateArchive& state);
  void Join(SenderId id, const v1::Join& join);
  void Receive(SenderId id, const v1::ClientMessage& message, bool for_newest_epoch);
  void Command(const v1::ClientMessage& command, v1::Axes axes);
  void EditNewestEpochsConfig(const Sender& sender, const v1::ClientMessage& command);
  std::optional<TickOutput> Tick(const v1::Tick& tick);
  void CheckStep(const v1::Tick& tick) const;
  void ShowStep(const v1::Tick& tick, const Upcoming& upcoming, TickOutput& output);
  void OpenEpochsThrough(uint32_t epoch, TickOutput& output);
  void AirCues(std::vector<Cue> cues, TickOutput& output);

  Limits limits_;
  Timeline timeline_;
  Intake intake_{timeline_, limits_};
  CameraSystem cameras_;

  Numbering numbering_;
  std::string level_file_;
  uint64_t next_tick_ = numbering_.tick;
  int64_t step_ = 0;   // on air
  Micros time_{0};     // on air
  Micros horizon_{0};  // of that time
  Micros known_{0};    // samples up to here may mend those before
  WarningWatch warnings_;
  uint64_t aired_tick_ = 0;
  Instant aired_;  // of that tick; in epoch 0 before there is one
  std::vector<Notice> notices_;
  std::optional<WorldView> view_;  // valid during a tick; kept for its memory
  std::vector<Picture> spare_pictures_;
};

/// The log entry that shows a step, or that lets game time stand still.
v1::LogEntry TickEntry(const std::optional<Step>& step);

}  // namespace camdirector
