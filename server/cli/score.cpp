#include "cli/footage.h"
#include "cli/terminal.h"
#include "score/scorer.h"
#include "session/refusal.h"

namespace camdirector {

int Score(const ScoreFlags& flags) {
  MatchFlags match = flags.match;
  // A report has one clock, so it covers one epoch.
  if (IsRecording(match.trace)) match.span.epoch = match.span.epoch.value_or(1);
  Footage footage(match);
  Scorer scorer(flags.feed, flags.subject, flags.subject_height);
  {
    Progress progress("scoring");
    footage.Film(flags.feed, true, [&](const TickOutput& tick, bool cut) {
      scorer.Add(tick, cut);
      progress.Show(footage.ProgressAt(tick.time));
    });
  }
  if (scorer.ticks() == 0) throw FileError(flags.match.trace, 0, "has only a replay in that range");
  if (!scorer.found_subject()) {
    throw FileError(flags.match.trace, 0, "has no entity {}, which --subject names",
                    Quoted(flags.subject));
  }
  const Report report = scorer.Finish();
  Print(flags.json ? FormatFigures(report) : FormatReport(report, flags.shots));
  FlushOutput();
  return 0;
}

}  // namespace camdirector
