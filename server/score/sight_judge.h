#pragma once

#include <deque>
#include <map>

#include "director/body.h"
#include "score/tally.h"
#include "session/tick_output.h"
#include "world/obstacles.h"

namespace camdirector {

/// Judges what a feed shows.
class SightJudge {
 public:
  /// `subject` is a name, or empty for each frame's own. `height` is that of any entity that has
  /// none, in metres.
  SightJudge(std::string subject, double height) : subject_(std::move(subject)), height_(height) {}

  void Add(const TickOutput& tick, const Picture& picture, bool cut);

  /// `beside` has judged the same ticks of feeds that are shown beside this one. An event counts by
  /// the feed that shows it best.
  void AddTo(Report& report, std::span<const SightJudge* const> beside) const;
  bool found_subject() const { return subject_.empty() || subject_seen_.count() > 0; }

 private:
  struct Still {
    Micros time;
    Shot shot;
    std::vector<EntityId> ids;
    std::vector<Body> bodies;
    bool in_bounds = true;  // the camera is where the level's volumes allow
  };

  struct KeyEvent {
    Micros time;
    double importance;
    std::string text;
    bool any_seen;
    bool all_seen;
    EntityId subject;
    EntityId object;
  };

  void JudgeSubject(EntityId id, const Obstacles& walls);
  void JudgeEvent(const GameEvent& event, const Obstacles& walls);
  bool IsUnbroken(Micros event) const;
  void JudgeEvents(Report& report, std::span<const SightJudge* const> beside) const;

  std::string subject_;
  double height_;
  std::deque<Still> recent_;  // as far back as an event's run-up
  std::map<EntityId, std::string> names_;
  std::optional<Micros> start_;
  std::vector<Micros> cuts_;
  std::vector<KeyEvent> events_;
  Mean someone_visible_;
  Mean in_safe_area_;
  Mean subject_seen_;
  Micros last_someone_{0};
  size_t crossings_ = 0;
  size_t out_of_bounds_ = 0;
  Worst first_out_of_bounds_;
  Worst empty_spells_;
  Worst first_crossings_;
};

}  // namespace camdirector
