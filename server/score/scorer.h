#pragma once

#include "score/motion_judge.h"
#include "score/sight_judge.h"

namespace camdirector {

/// Judges one feed by geometry alone, as its ticks go by.
class Scorer {
 public:
  /// `subject` is a name, or empty for each frame's own. `height` is that of any entity that has
  /// none, in metres.
  Scorer(std::string feed, std::string subject, double height)
      : feed_(std::move(feed)), sight_(std::move(subject), height) {}

  /// `cut_since` says that the feed cut on a tick that was left out. A replay is not judged.
  void Add(const TickOutput& tick, bool cut_since = false);

  size_t ticks() const { return ticks_; }
  bool found_subject() const { return sight_.found_subject(); }

  /// There has been a tick. `beside` has judged the same ticks of feeds that are shown beside this.
  Report Finish(std::span<const Scorer> beside = {}) const;

 private:
  std::string feed_;
  std::optional<Pose> last_;
  std::optional<Vec3> last_move_;  // of the camera, in m; empty at the start of a shot
  Anchor last_anchor_;
  size_t ticks_ = 0;
  MotionJudge motion_;
  SightJudge sight_;
};

}  // namespace camdirector
