#pragma once

#include "director/director.h"

namespace camdirector {

/// A stretch of the past, and what it is about.
struct ClipOrder {
  Micros from{0};
  Micros to{0};
  std::vector<GameEvent> events;  // by time; all that the director is to know of
  bool one_shot = false;          // it makes no cut
};

/// Keeps a director to some entities and to the participants of some events, the first above all,
/// and makes those events matter most. With none of either it changes nothing.
void ConcentrateOn(std::vector<EntityId> ids, std::span<const GameEvent> events,
                   DirectorSettings& settings);

/// A director for one clip of the past, as of a replay or a highlight. It knows the whole clip, so
/// it films from free places alone, however little delay the session has.
class ClipDirector {
 public:
  /// To be restored.
  ClipDirector() : director_({}) {}

  /// `settings` are an output's director's.
  ClipDirector(DirectorSettings settings, const Restriction& restriction, ClipOrder order);

  /// Times do not go back, and nothing after `known` is read. Null if there is nothing to film.
  const Picture* Film(const World& world, Micros time, Micros known, Seconds tick_length);

  void SaveOrRestore(auto& state) {
    DirectorSettings settings = director_.settings();
    state(settings);
    if (state.restoring()) director_ = Director(std::move(settings));
    state(order_, director_, aired_, started_);
  }

 private:
  ClipOrder order_;
  Director director_;
  size_t aired_ = 0;  // of the events
  bool started_ = false;
};

}  // namespace camdirector
