#include "cli/load.h"
#include "cli/terminal.h"
#include "formats/render_match.h"
#include "score/scorer.h"
#include "session/config.h"
#include "session/refusal.h"

namespace camdirector {

int Score(const ScoreFlags& flags) {
  const LoadedConfig loaded = LoadConfig(flags.match.config);
  if (FeedsOf(loaded.config).Find(flags.feed) < 0) throw NoSuchCamera(loaded.config, flags.feed);
  const Match match = LoadMatch(flags.match, loaded);
  if (!flags.subject.empty() &&
      std::ranges::count(match.entities, flags.subject, &TraceEntity::name) == 0) {
    throw FileError(flags.match.trace, 0, "has no entity {}, which --subject names",
                    Quoted(flags.subject));
  }
  WarnOfUnmatchedTargets(loaded.config, match);

  Scorer scorer(flags.feed, flags.subject.empty() ? 0 : IdOfName(flags.subject),
                flags.subject_height);
  size_t ticks = 0;
  {
    const Micros start = match.start();
    const Seconds length = std::max(match.end() - start, Micros(1));
    Progress progress("scoring");
    RenderMatch(match, loaded.config, {}, [&](const TickOutput& tick) {
      scorer.Add(tick);
      ++ticks;
      progress.Show((tick.time - start) / length);
    });
  }
  if (ticks == 0) throw FileError(flags.match.trace, 0, "is shorter than one tick");
  const Report report = scorer.Finish();
  Print(flags.json ? FormatFigures(report) : FormatReport(report, flags.shots));
  FlushOutput();
  return 0;
}

}  // namespace camdirector
