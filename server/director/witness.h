#pragma once

#include <deque>

#include "rigs/shot.h"
#include "world/world_view.h"

namespace camdirector {

/// Watches a feed, and says of an event that has just happened how many of its participants a
/// viewer saw in the run-up.
class Witness {
 public:
  enum class Saw : uint8_t { kNobody, kSome, kAll };

  void Add(Micros time, const Shot& shot);

  /// `usual_height` is that of an entity that gives none, in metres.
  Saw Judge(const GameEvent& event, const WorldView& world, double usual_height) const;

  void SaveOrRestore(auto& state) { state(recent_); }

 private:
  std::deque<std::pair<Micros, Shot>> recent_;
};

}  // namespace camdirector
