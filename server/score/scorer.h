#pragma once

#include "score/motion_judge.h"
#include "score/sight_judge.h"

namespace camdirector {

/// Judges one feed by geometry alone, as its ticks go by.
class Scorer {
 public:
  /// `subject` is 0 for each frame's own. `height` is that of any entity, in metres.
  Scorer(std::string feed, EntityId subject, double height)
      : feed_(std::move(feed)), sight_(subject, height) {}

  void Add(const TickOutput& tick);

  /// There has been a tick.
  Report Finish() const;

 private:
  std::string feed_;
  std::optional<Pose> last_;
  MotionJudge motion_;
  SightJudge sight_;
};

}  // namespace camdirector
