#pragma once

#include <deque>
#include <map>
#include <span>

#include "director/director_settings.h"

namespace camdirector {

struct WeighedEvent {
  GameEvent event;  // with the director's importance for it
  double weight;    // that importance, less if the same thing keeps happening
};

/// What a director remembers: who has been shown, and what has happened.
class Memory {
 public:
  void NoteAired(std::span<const GameEvent> events, Micros now);
  void NoteShown(EntityId id, Seconds elapsed);

  /// From 0 to 1, of about the last half minute.
  double AirtimeOf(EntityId id) const;

  /// Those of the last few seconds and those to come, by time; only the weightiest if they are
  /// many.
  std::vector<WeighedEvent> Weigh(std::span<const GameEvent* const> coming, const WorldView& world,
                                  const DirectorSettings& settings) const;

  void SaveOrRestore(auto& state) { state(aired_, airtime_); }

 private:
  std::deque<GameEvent> aired_;
  std::map<EntityId, double> airtime_;
};

}  // namespace camdirector
