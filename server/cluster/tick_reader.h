#pragma once

#include "cluster/game_data_relay.h"
#include "cluster/relayed_world.h"
#include "session/tick_output.h"

namespace camdirector {

/// Turns what a `TickWriter` wrote back into ticks. `TickReceiver` uses it for this node's
/// watchers.
class TickReader {
 public:
  /// `message` must be whole (build on no other), or follow the last one read. `after_gap` says
  /// that some were missed. `level` is the level that it names, or null if that has not been
  /// fetched. Throws `Refusal` if the message makes no sense.
  TickOutput Read(const node::AiredTick& message, bool after_gap,
                  std::shared_ptr<const Level> level);

  /// What the last tick holds. The pointer changes only when that does.
  const std::shared_ptr<const TickParts>& parts() const { return parts_; }

 private:
  void ReadConfig(const v1::SessionConfig& config);
  void ReadFrames(const node::AiredTick& message, TickOutput& tick);
  void ReadScenes(const node::AiredTick& message, TickOutput& tick);
  void ReadPlans(const node::AiredTick& message, TickOutput& tick);
  void NoteParts(const node::AiredTick& message, bool has_level);

  std::shared_ptr<const v1::SessionConfig> config_;
  std::shared_ptr<const v1::SessionInfo> desk_;
  std::shared_ptr<const Feeds> feeds_;
  std::shared_ptr<const TickParts> parts_;
  RelayedWorld on_air_;
  std::map<std::string, RelayedWorld> replays_;  // by output
  std::map<std::string, DatedPlan> plans_;
  GameDataReader game_data_;
  std::shared_ptr<const std::string> epoch_label_;
};

}  // namespace camdirector
