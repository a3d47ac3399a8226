#pragma once

#include "host/ticks/game_clock.h"

namespace camdirector {

/// Decides when a session ticks, and whether game time advances. `LiveSession` owns it, and
/// supplies the time.
class Pacer {
 public:
  struct Decision {
    bool tick = false;         // tick now
    std::optional<Step> step;  // what to show; empty to let game time stand still
    Seconds lateness{0};       // of a step
    bool catching_up = false;  // it is late because another node ran the session
    WallTime wake = kNever;    // without a tick: when to ask again, if no input comes first
  };

  /// Sessions with different `turn`s tick at different times, even if their games are in step.
  explicit Pacer(size_t turn = 0);

  /// Goes on after a step that another server showed. What is overdue then plays at
  /// `kCatchUpSpeed`, and not all at once.
  void Continue(const Step& shown, WallTime now);

  /// Decides whether to tick now. The caller must run each tick that this asks for.
  Decision Next(const Session& session, GameClock& clock, WallTime now);

 private:
  WallTime DueTime(const Step& step, GameClock& clock);
  Step LastDue(Step step, const Timeline& timeline, GameClock& clock, WallTime now);
  Decision Release(const Step& step, WallTime now);
  Decision StandStill(bool paused, WallTime step_due, WallTime now);

  double stagger_;         // ticks by which steps are put off
  Seconds lag_{0};         // the game clock's offset plus the buffer, slewed
  Seconds wanted_lag_{0};  // the latest estimate, towards which `lag_` slews
  std::optional<Step> last_step_;
  WallTime last_tick_;
  bool standing_ = false;
  bool catching_up_ = false;
};

}  // namespace camdirector
