#pragma once

#include <optional>

#include "score/tally.h"
#include "session/tick_output.h"

namespace camdirector {

/// Judges how a feed moves and cuts.
class MotionJudge {
 public:
  /// `cut` includes a jump that a viewer would take for one. `reason` is the director's, or empty.
  void Add(const TickOutput& tick, const Picture& picture, bool cut, const std::string& reason);
  void AddTo(Report& report) const;

 private:
  struct Step {
    Vec3 move;
    Vec3 turn;  // of the forward vector
  };

  void NoteSubject(const TickOutput& tick, const Picture& picture);

  std::optional<Shot> last_;
  std::optional<Step> last_step_;  // empty after a cut
  std::vector<Report::Note> shots_;
  Micros end_{0};
  RootMeanSquare turn_speed_;
  RootMeanSquare turn_acceleration_;
  RootMeanSquare move_acceleration_;
  RootMeanSquare zoom_speed_;
  double fastest_move_ = 0;
  double narrowest_ = INFINITY;
  double widest_ = 0;
  double worst_jolt_ = 0;
  Worst jolts_;
  Mean in_eyes_;
  std::string subject_;  // its name
  Micros subject_since_{0};
  size_t flicker_count_ = 0;
  Worst flickers_;
};

}  // namespace camdirector
