#pragma once

#include "cluster/game_data_relay.h"
#include "host/watchers/known_entities.h"
#include "session/tick_output.h"

namespace camdirector {

/// Encodes ticks for other nodes, each building on the one before. `Owner` keeps one for each tier
/// (the crew or the spectators), and a `TickReader` decodes them.
class TickWriter {
 public:
  /// Makes the next tick whole: it builds on no earlier one, so a node can start from it.
  void StartAfresh() { whole_ = true; }

  /// Fills in all but the term, the identity and the level.
  void Write(const TickOutput& tick, const TickParts& parts, node::AiredTick& message);

  /// The serial of the last tick written, counting from 1.
  uint64_t serial() const { return serial_; }

 private:
  void WriteScene(const std::string& output, const WorldView& view, node::Scene& scene);
  void WritePlans(const TickOutput& tick, node::AiredTick& message);

  uint64_t serial_ = 0;
  bool whole_ = true;
  std::shared_ptr<const v1::SessionConfig> config_;
  std::shared_ptr<const Overrides> overrides_;
  std::shared_ptr<const v1::SessionInfo> desk_;
  std::map<std::string, KnownEntities> known_;  // by a replay's output; "" for the time on air
  std::map<std::string, DatedPlan> plans_;
  GameDataWriter game_data_;
};

}  // namespace camdirector
