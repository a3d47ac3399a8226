#pragma once

#include <map>

#include "director/director_settings.h"
#include "session/tick_output.h"

namespace camdirector {

/// An event that a reel might show, with what the rest of the match makes of it.
struct Deed {
  GameEvent event;
  uint32_t epoch = 0;
  double worth = 0;    // its importance, and more in a run or for a change of the lead
  std::string reason;  // for people, such as "kill: ann and bo, 3 in a row"
};

/// Follows a match for its events, and weighs each by what had happened before it.
class Story {
 public:
  struct Range {
    Micros first;
    Micros last;
  };

  /// `settings` say which events matter.
  explicit Story(const DirectorSettings& settings) : settings_(settings) {}

  void Add(const TickOutput& tick);

  /// By epoch and time: the key events, or if the match has none, the lesser ones that a director
  /// would show.
  std::vector<Deed> Deeds() const;

  /// The times of an epoch's ticks.
  const Range& RangeOf(uint32_t epoch) const { return ranges_.at(epoch); }

 private:
  struct Noted {
    Deed deed;
    std::shared_ptr<const EntityInfo> subject;  // null if it has none
  };

  const DirectorSettings& settings_;
  std::vector<Noted> noted_;
  std::map<uint32_t, Range> ranges_;
  std::map<EntityId, std::shared_ptr<const EntityInfo>> infos_;  // as last seen
};

}  // namespace camdirector
