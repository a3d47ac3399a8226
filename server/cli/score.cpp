#include "cli/footage.h"
#include "cli/terminal.h"
#include "score/scorer.h"
#include "session/config.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

/// Of an entity that gives none, in metres: what the feed's director takes it to be.
double UsualHeight(const v1::SessionConfig& config, const std::string& feed) {
  for (const v1::OutputConfig& output : config.outputs()) {
    if (output.name() == feed && output.director().has_subject_height())
      return output.director().subject_height();
  }
  return kPersonHeight;
}

}  // namespace

int Score(const ScoreFlags& flags) {
  MatchFlags match = flags.match;
  // A report has one clock, so it covers one epoch.
  if (IsRecording(match.trace)) match.span.epoch = match.span.epoch.value_or(1);
  Footage footage(match);
  const double height =
      flags.subject_height.value_or(UsualHeight(footage.loaded().config, flags.feed));
  Scorer scorer(flags.feed, flags.subject, height);
  std::vector<Scorer> beside;
  for (const std::string& feed : flags.also) beside.emplace_back(feed, "", height);
  {
    Progress progress("scoring");
    footage.Film(flags.feed, true, [&](const TickOutput& tick, bool cut) {
      scorer.Add(tick, cut);
      for (size_t i = 0; i < beside.size(); ++i) {
        if (tick.Find(flags.also[i]) == nullptr) throw NoSuchCamera(*tick.config, flags.also[i]);
        beside[i].Add(tick);
      }
      progress.Show(footage.ProgressAt(tick.time));
    });
  }
  if (scorer.ticks() == 0) throw FileError(flags.match.trace, 0, "has only a replay in that range");
  if (!scorer.found_subject()) {
    throw FileError(flags.match.trace, 0, "has no entity {}, which --subject names",
                    Quoted(flags.subject));
  }
  const Report report = scorer.Finish(beside);
  Print(flags.json ? FormatFigures(report) : FormatReport(report, flags.shots));
  FlushOutput();
  return 0;
}

}  // namespace camdirector
