#pragma once

#include <functional>

namespace camdirector {

/// Returns a number from 0 to just below its argument.
using Choose = std::function<int(int)>;

struct RandomShowCounts {
  int ticks = 0;
  int accepted = 0;  // commands
  int edits_on_a_cut = 0;
  int replay_ticks = 0;
  int blend_ticks = 0;
  int hand_overs = 0;  // that did not have the log from its start
};

/// Drives a session that has directors, templates and blends with well-formed commands, edits,
/// despawns, pauses, epochs and replays, at chosen ticks and a chosen tick rate. Throws
/// `std::logic_error` if a tick is refused or unsound, or if the log gives other poses when it is
/// run again or handed over. The property test and the fuzzer share it.
RandomShowCounts RunRandomShow(const Choose& choose, int turns);

}  // namespace camdirector
