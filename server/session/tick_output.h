#pragma once

#include <memory>
#include <vector>

#include "camdirector/v1/config.pb.h"
#include "camdirector/v1/server.pb.h"
#include "director/camera_bank.h"
#include "director/plan.h"
#include "director/replay.h"
#include "session/game_data_log.h"
#include "session/overrides.h"
#include "world/world.h"

namespace camdirector {

/// An output that is showing the past.
struct ShownReplay {
  size_t place;  // of the output among the feeds
  ReplayClock clock;
  std::shared_ptr<const World> world;  // that holds that time; null if the tick's own does
  GameDataView game_data;
};

/// All that one tick shows. It holds nothing newer, so it can be aired later as it is. `Session`
/// makes it, and watchers, recordings, the cluster's relay and the offline tools read it.
struct TickOutput {
  uint64_t tick = 0;
  uint32_t epoch = 0;
  Micros time{0};
  Micros known = Micros::min();  // the world's samples up to here may mend those before
  v1::FrameState state = v1::FRAME_STATE_LIVE;
  bool jumped = false;       // game time did not follow on from the tick before
  bool handed_over = false;  // it follows on, but from another server, whose objects these are
  bool ended = false;  // the session has played out; only `events` and `ended_game_data` are new
  double speed = 1;    // game seconds a real second; 0 if unpaced
  std::shared_ptr<const v1::SessionConfig> config;
  std::shared_ptr<const Overrides> overrides;  // of that config; may be null
  std::shared_ptr<const World> world;
  Origin origin;
  std::shared_ptr<const Feeds> feeds;
  std::vector<Picture> pictures;  // one for each feed
  std::vector<GameEvent> events;
  size_t carried_events = 0;  // how many of the first `events` are from earlier epochs

  std::shared_ptr<const std::string> epoch_label;  // may be null
  GameDataView game_data;
  /// That of the epoch which ended just before this tick. Its last items have had no tick.
  std::shared_ptr<const GameDataLog> ended_game_data;

  std::vector<ShownReplay> replays;

  /// The cue and the restrictions, as operators are told them. It is the same object until they
  /// change, and may be null.
  std::shared_ptr<const v1::SessionInfo> desk;

  /// The directors' plans, by output. They tell of the future, so they are for operators alone.
  std::vector<std::pair<std::string, std::shared_ptr<const Plan>>> plans;

  Seconds tick_length() const { return Seconds(1.0 / config->tick_rate()); }

  /// A copy of `config` with the overrides in it.
  v1::SessionConfig ConfigInForce() const {
    return overrides ? overrides->AppliedTo(*config) : *config;
  }

  /// Marks it as not following on from the tick before.
  void CutEveryFeed();

  /// Null if there is no such feed.
  const Picture* Find(std::string_view feed) const;

  /// Null unless the feed shows the past.
  const ReplayClock* ReplayOn(std::string_view feed) const;

  /// The world that holds what a feed shows.
  const World& WorldOn(std::string_view feed) const;

  /// The game data up to the time that a feed shows.
  const GameDataView& GameDataOn(std::string_view feed) const;

  /// Null if the feed has no director.

  std::shared_ptr<const Plan> PlanOf(std::string_view feed) const;

 private:
  const ShownReplay* FindReplay(std::string_view feed) const;
};

}  // namespace camdirector
