#pragma once

#include "cluster/messages.h"
#include "cluster/tick_parts.h"
#include "host/watchers/known_entities.h"
#include "session/tick_output.h"

namespace camdirector {

/// Writes one tier's ticks for other nodes, each building on the one before.
class TickWriter {
 public:
  /// The next tick builds on none.
  void StartAfresh() { whole_ = true; }

  /// Fills in all but the term, the identity and the level.
  void Write(const TickOutput& tick, const TickParts& parts, node::AiredTick& message);

  /// Of the last one written.
  uint64_t serial() const { return serial_; }

 private:
  void WriteScene(const std::string& output, const WorldView& view, node::Scene& scene);
  void WritePlans(const TickOutput& tick, node::AiredTick& message);

  uint64_t serial_ = 0;
  bool whole_ = true;
  std::shared_ptr<const v1::SessionConfig> config_;
  std::shared_ptr<const Overrides> overrides_;
  std::map<std::string, KnownEntities> known_;  // a replay's is under its output's name
  std::map<std::string, DatedPlan> plans_;
};

}  // namespace camdirector
