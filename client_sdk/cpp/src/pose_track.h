#pragma once

#include <deque>

#include "camdirector/spectator.h"
#include "origin.h"

namespace camdirector::client {

/// The recent frames of one feed, and the pose at any instant among them.
class PoseTrack {
 public:
  /// Returns the frame, with `cut` set if it is of another shot than the one before. `lag` is
  /// `Cadence::lag`, and `data_run` is `GameDataQueue::newest_run`.
  const Frame& Add(const v1::Frame& message, Axes axes, uint64_t lag = 0, uint64_t data_run = 0);

  /// The next frame is a cut whatever its number, as when a private camera starts afresh.
  void Restart() { restarts_ = true; }

  /// A mouse turn that frames do not show yet. Numbers rise.
  void AddTurn(uint64_t number, double yaw, double pitch);

  bool empty() const { return frames_.empty(); }

  std::optional<uint64_t> newest_tick() const {
    return empty() ? std::nullopt : std::optional(newest_.tick);
  }

  /// Game time stands still at the newest frame, and `time` has reached it.
  bool StandsStillAt(GameTime time) const;

  /// The first tick that showed the newest frame's game time.
  uint64_t still_since() const { return still_since_; }

  Sampled AtTime(GameTime time);
  Sampled AtTick(double tick, double tick_rate);

  /// The `data_run` of the frame that the last sample was taken from.
  uint64_t sampled_data_run() const { return sampled_data_run_; }

  /// The tick to draw in place of `tick`, so that the next game data has come also in a slow
  /// replay. `interval` is in ticks: the gap in that data at full speed, which `tick` already
  /// allows for.
  double HeldBackInReplay(double tick, double interval) const;

 private:
  /// Positions are kept without the origin's offset, so that a shift is no motion.
  struct Kept {
    Frame frame;
    Origin origin;
    uint64_t shot = 0;  // rises at every cut, also across epochs and servers
    std::optional<std::pair<double, double>> pitch_range;  // degrees; set if it takes turns
    uint64_t data_run = 0;
  };

  struct PendingTurn {
    uint64_t number;
    double yaw;    // degrees
    double pitch;  // degrees
    uint64_t sent_at_tick;
    std::optional<uint64_t> echoed_at_tick;
  };

  /// `place` gives a frame's position on the axis that is sampled, in seconds from the sample.
  template <typename Place>
  Sampled Around(size_t first, size_t end, const Place& place);
  Frame Turned(const Kept& kept) const;
  std::pair<size_t, size_t> EpochFor(GameTime time) const;

  std::deque<Kept> frames_;
  Frame newest_;
  std::deque<PendingTurn> turns_;
  std::optional<uint64_t> sampled_shot_;
  uint64_t sampled_data_run_ = 0;
  uint64_t shots_ = 0;
  uint64_t still_since_ = 0;
  bool restarts_ = false;
};

}  // namespace camdirector::client
