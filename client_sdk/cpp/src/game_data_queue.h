#pragma once

#include <deque>

#include "camdirector/spectator.h"
#include "camdirector/v1/server.pb.h"

namespace camdirector::client {

/// One feed's game data that has arrived, until a sample hands it over. A run is the data from one
/// restart to the next; a frame belongs to the run that was the newest when it arrived.
class GameDataQueue {
 public:
  static constexpr size_t kMostBytes = 64 << 20;

  void Add(const v1::AiredGameData& message);

  uint64_t newest_run() const { return run_; }

  /// The longest gap in its times so far, in s, of those that are short enough to interpolate over.
  double interval() const { return interval_; }

  /// Moves into a sample all of earlier runs, and of its own `run` all up to the time that it
  /// shows.
  void HandOver(uint64_t run, Sampled& sample);

 private:
  struct Item {
    uint64_t run;
    GameData data;
  };

  GameData TakeOldest();

  std::deque<Item> items_;
  size_t bytes_ = 0;
  uint64_t run_ = 0;
  GameTime last_time_{0};
  double interval_ = 0;
  bool wants_key_ = false;  // some were dropped, and no key has come since
};

}  // namespace camdirector::client
