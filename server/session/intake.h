#pragma once

#include <map>

#include "session/game_data_intake.h"
#include "session/level_upload.h"
#include "session/live_entities.h"
#include "session/timeline.h"

namespace camdirector {

/// Game time that moves further than these in one snapshot has jumped.
inline constexpr Micros kJumpBack = std::chrono::seconds(1);
inline constexpr Micros kJumpAhead = std::chrono::seconds(10);

/// The game's side of a session: takes what publishers and peers send, and writes the timeline.
/// `Session` owns it. A refused message changes nothing.
class Intake {
 public:
  Intake(Timeline& timeline, const Limits& limits) : timeline_(timeline), limits_(limits) {}

  void Join(SenderId id, const v1::Join& join);
  void Leave(SenderId id, bool may_return);
  /// Throws `Refusal` for a sender that has not joined.
  const Sender& sender(SenderId id) const;

  const std::map<SenderId, Sender>& senders() const { return senders_; }
  const LiveEntities& entities() const { return entities_; }

  bool HasOperator() const;

  /// Handles each kind of message whose scope is the game.
  void Receive(SenderId id, const v1::ClientMessage& message);

  /// Holds a command back until a time of the newest epoch comes to air.
  void Hold(SenderId id, const v1::ClientMessage& command, Micros time);

  /// A publisher has sent a config. If an epoch starts before its next snapshot, the game has
  /// loaded a new map, so the old map's origin shifts are not carried into that epoch.
  void NoteMapLoaded() { map_loaded_ = true; }

  void AbandonLevel(SenderId id) { uploads_.erase(id); }
  void BreakGameData(SenderId id) { game_data_.Break(id); }
  const GameDataIntake::Stream& game_data() const { return game_data_.stream(); }

  /// For the publishers and operators, about the last message. Empty if there is none.
  std::string TakeWarning() { return std::exchange(warning_, {}); }

  /// Levels that have arrived since the last call. They may be built on another thread.
  std::vector<std::shared_ptr<const Level>> TakeLevels() { return std::exchange(levels_, {}); }

  /// Covers the senders and the newest epoch's entities, with their last few samples.
  void SaveOrRestore(StateArchive& state);

  /// The size of the levels whose last part has not come.
  size_t upload_bytes() const;

 private:
  void OnSetLevel(const Sender& sender, const v1::SetLevel& part);
  void OnSnapshot(Sender& sender, const v1::Snapshot& snapshot);
  void OnEvent(const Sender& sender, const v1::Event& message);
  void OnGameData(const Sender& sender, const v1::GameData& message);
  void OnStartEpoch(const Sender& sender, const v1::StartEpoch& message);
  void OnShiftOrigin(const Sender& sender, const v1::ShiftOrigin& shift);
  void OnPause(const Sender& sender, const v1::Pause& pause);
  void OnResume(const v1::Resume& resume);
  void StartEpoch(const Sender& sender);
  void End();

  /// Whether a snapshot at `time` starts a new epoch. Refuses one that fits nowhere.
  bool Jumps(const Sender& sender, Micros time) const;
  bool SetsTheClockAlone(const Sender& sender) const;

  void CheckNear(Micros time, std::string_view what) const;

  /// The publishers' latest time in the newest epoch; the peers' if no publisher streams.
  Micros GameNow() const;

  /// The sender's latest time in the newest epoch.
  Micros Now(const Sender& sender) const;

  template <typename Message>
  Micros TimeOf(const Message& message, const Sender& sender) const {
    return message.has_time_us() ? DecodeTime(message.time_us()) : Now(sender);
  }

  Timeline& timeline_;
  const Limits& limits_;
  std::map<SenderId, Sender> senders_;
  LiveEntities entities_;
  GameDataIntake game_data_;  // of the newest epoch
  std::string warning_;
  std::map<SenderId, LevelUpload> uploads_;
  std::vector<std::shared_ptr<const Level>> levels_;
  SenderId opener_ = 0;  // whose snapshot the newest epoch waits for, or 0 for anyone's
  // Since the last publisher's snapshot, a publisher has joined, or sent a level or a config.
  bool map_loaded_ = false;
  std::vector<Transform> transforms_;
};

}  // namespace camdirector
