#include "director/shot_list.h"

#include <bit>
#include <utility>

namespace camdirector {
namespace {

std::string ReasonFor(const Figure& figure, const Presence& presence, const Scene& scene) {
  const auto both = [&] { return figure.name + " and " + scene.figures[presence.rival].name; };
  if (figure.mark.scenery) return "the level, while nobody is present";
  switch (presence.cause) {
    case Presence::Cause::kBattle:
      return "battle: " + both();
    case Presence::Cause::kClosing:
      return "closing in: " + both();
    case Presence::Cause::kCrowd:
      return "crowd round " + figure.name;
    case Presence::Cause::kMoving:
      return "following " + figure.name;
    case Presence::Cause::kIdle:
      break;
  }
  return "waiting with " + figure.name;
}

/// The most interesting figure in view gives the shot its subject and reason.
void AddBeats(const Clip& clip, const Scene& scene, PlannedShot& shot) {
  const Coverage& coverage = *clip.coverage;
  double best = -INFINITY;
  for (int cell = clip.first; cell < clip.end; ++cell) {
    const auto& [worth, lead, seen, exit_cost] = coverage.cells[cell];
    if (lead < 0) continue;
    const Figure& figure = scene.figures[lead];
    const Presence& presence = figure.cells[cell];
    const bool with_rival = presence.rival >= 0 && Has(seen, presence.rival);
    shot.beats.push_back(
        {scene.StartOf(cell), figure.mark, Has(seen, lead),
         with_rival ? std::optional(scene.figures[presence.rival].mark) : std::nullopt});
    if (!Has(seen, lead) || presence.interest <= best) continue;
    best = presence.interest;
    shot.subject = figure.mark.id;
    shot.reason = ReasonFor(figure, presence, scene);
  }
}

/// The best highlight that is caught overrules the beats' subject and reason.
void AddMoments(const Clip& clip, const Scene& scene, PlannedShot& shot) {
  const Coverage& coverage = *clip.coverage;
  double best = 0;
  for (size_t i = 0; i < scene.highlights.size(); ++i) {
    const Highlight& highlight = scene.highlights[i];
    const Catch& caught = coverage.catches[i];
    if (caught.worth == 0 || highlight.earliest_end > clip.end ||
        (clip.cut && highlight.latest_start < clip.first))
      continue;
    shot.key_events.push_back(
        {.time = highlight.time,
         .subject = highlight.subject,
         .object = highlight.object,
         .whole = std::cmp_equal(std::popcount(caught.seen), highlight.who.size()),
         .is_key = highlight.is_key});
    std::string names;
    for (const int who : highlight.who) {
      const Figure& figure = scene.figures[who];
      if (Has(caught.seen, who)) shot.key_events.back().marks.push_back(figure.mark);
      if (figure.mark.id != 0) names += (names.empty() ? ": " : " and ") + figure.name;
    }
    if (caught.worth <= best) continue;
    best = caught.worth;
    shot.subject = shot.key_events.back().marks.front().id;
    shot.reason = highlight.kind + names;
  }
}

}  // namespace

PlannedShot ShotOf(const Clip& clip, const Scene& scene) {
  PlannedShot shot{.start = scene.CutAt(clip.first),
                   .end = scene.CutAt(clip.end),
                   .camera = clip.coverage->setup.camera,
                   .dolly = clip.coverage->setup.dolly,
                   .reason = "nothing else to show"};
  AddBeats(clip, scene, shot);
  AddMoments(clip, scene, shot);
  const Setup& setup = clip.coverage->setup;
  shot.ride = setup.ride;
  if (setup.ride != Ride::kNone)
    shot.subject = setup.subject >= 0 ? scene.figures[setup.subject].mark.id : 0;
  return shot;
}

}  // namespace camdirector
