#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "camdirector/v1/config.pb.h"
#include "camdirector/v1/log.pb.h"
#include "session/game_data_log.h"
#include "session/limits.h"
#include "world/world.h"

namespace camdirector {

// A session's game time: its epochs, pauses and waiting cues. `Intake` writes the `Timeline`,
// `Session` airs it, and the host's `Pacer` reads which step comes next.

/// A command that waits for its game time to come to air.
struct HeldCommand {
  uint32_t sender = 0;
  v1::Axes axes = v1::AXES_UNITY;
  std::shared_ptr<const v1::ClientMessage> message;
};

using Cue = std::variant<GameEvent, HeldCommand>;

/// A stretch of game time with no jump in it.
struct Epoch {
  struct Pause {
    Micros from;
    std::optional<Micros> until;  // empty while it lasts
    uint32_t run_after = 0;
  };

  uint32_t number = 0;
  double speed = 1;  // game seconds a real second; 0 if unpaced
  std::shared_ptr<const v1::SessionConfig> opening_config;  // null to keep the one before
  /// m. The origin shifts of the epoch before. The config's positions move by it as this epoch
  /// opens, so that they stay with the level and the entities, which are carried over too.
  Vec3 carried_origin{0};
  std::shared_ptr<World> world = std::make_shared<World>();
  std::optional<Micros> start;           // its first snapshot's time
  Micros latest{0};                      // the newest time that any sender has reached
  Micros complete{0};                    // the newest time through which any sender is complete
  Micros doubted_after = Micros::max();  // if unpaced: later samples may yet be refuted
  bool closed = false;                   // nothing more will come
  uint32_t run = 0;                      // of the steps before the first of `pauses`
  std::deque<Pause> pauses;              // not yet played through
  std::multimap<Micros, Cue> cues;
  size_t cue_bytes = 0;
  std::shared_ptr<const std::string> label;  // null if the publisher has given none
  std::shared_ptr<GameDataLog> game_data;    // null until its first key
  uint64_t game_data_aired = 0;              // the number of the first item that has not aired

  bool paused() const { return !pauses.empty() && !pauses.back().until; }
  /// The latest time that a step at `time` may look at: the config's longest foresight ahead, but
  /// not across a pause or past the end.
  Micros HorizonOf(Micros time, const v1::SessionConfig& config) const;

  /// The latest time whose samples may show a step at `time` that earlier ones were wrong.
  Micros MendingHorizonOf(Micros time, const v1::SessionConfig& config) const;

  /// The events before `time` that have not yet aired, up to a fixed number of them.
  std::vector<const GameEvent*> EventsBefore(Micros time) const;

  void Reach(Micros time, Micros complete_through);
  void AddCue(Micros time, Cue cue);
};

/// One instant of the tick grid.
struct Step {
  uint32_t epoch = 0;
  int64_t number = 0;
  Micros time{0};
  uint32_t run = 0;  // a number that rises with each new epoch and each resume
  double speed = 1;

  bool ready = false;                               // the data that it needs is complete
  std::shared_ptr<const v1::SessionConfig> config;  // under which it will air
};

struct Upcoming {
  std::optional<Step> step;
  bool paused = false;  // a pause lies between the playhead and the next step
  bool over = false;    // the session has ended and played out
};

/// The epochs of a session, and the playhead that moves through them. Senders write to the newest.
class Timeline {
 public:
  explicit Timeline(uint32_t first_epoch) : first_epoch_(first_epoch) {}

  const std::deque<Epoch>& epochs() const { return epochs_; }
  Epoch& newest() { return epochs_.back(); }
  const Epoch& newest() const { return epochs_.back(); }

  /// The run that senders are writing to. A new run starts with each epoch and each resume.
  uint32_t newest_run() const { return runs_; }

  /// Closes the newest epoch, if there is one, and opens another.
  Epoch& Open(double speed, std::shared_ptr<const v1::SessionConfig> config);
  void Pause(Micros time);
  void Resume(Micros time);

  /// What follows the playhead. `config` is the one on air.
  Upcoming Next(const std::shared_ptr<const v1::SessionConfig>& config) const;

  /// What follows a step, which need not have been shown.
  Upcoming After(const Step& step) const;

  /// The config that comes into force on the way from the playhead to an epoch, or null.
  std::shared_ptr<const v1::SessionConfig> ConfigOnTheWayTo(uint32_t epoch) const;

  /// How far origin shifts move a config's positions on the way to an epoch. The config is
  /// `ConfigOnTheWayTo`, or else the one on air.
  Vec3 ShiftOnTheWayTo(uint32_t epoch) const;

  /// Moves the playhead forward, and returns the cues that it passes, in order.
  std::vector<Cue> Advance(uint32_t epoch, int64_t step, Micros time);

  /// Removes and returns the cues before `time` in the epoch on air, while the playhead stands
  /// still.
  std::vector<Cue> TakeCuesBefore(Micros time, bool events_too);

  /// Airs the game data of the epoch on air up to the playhead. With `hold_paused`, what was sent
  /// during a pause waits for the game to go on.
  GameDataView AirGameData(bool hold_paused);

  Micros FirstUnairedIn(uint32_t epoch) const {
    return epoch == playhead_epoch_ ? playhead_time_ + Micros(1) : Micros::min();
  }

  /// Null before the first step.
  const Epoch* on_air() const { return Find(playhead_epoch_); }
  const Epoch* Find(uint32_t number) const;

  /// The epoch on air, or before the first step the one that will be.
  uint32_t current_epoch() const { return std::max(playhead_epoch_, epochs_.front().number); }

  /// Drops what no view of `time` in `epoch`, or later, needs.
  void ForgetBefore(uint32_t epoch, Micros time);

  size_t bytes() const;

  /// Covers the playhead, and all that waits to air but the play itself.
  void SaveOrRestore(StateArchive& state, const Limits& limits);

 private:
  Upcoming From(uint32_t epoch, int64_t step,
                std::shared_ptr<const v1::SessionConfig> config) const;

  uint32_t first_epoch_;
  std::deque<Epoch> epochs_;
  uint32_t runs_ = 0;
  uint32_t playhead_epoch_ = 0;
  int64_t playhead_step_ = 0;
  Micros playhead_time_{0};
  size_t closed_bytes_ = 0;  // of every epoch but the newest; an upper bound between counts
};

}  // namespace camdirector
