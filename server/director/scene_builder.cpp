#include "director/scene_builder.h"

#include <algorithm>
#include <map>

#include "director/interest.h"
#include "director/scenery.h"
#include "director/sides.h"
#include "director/sight.h"

namespace camdirector {
namespace {

constexpr int kLeastCells = 12;
constexpr size_t kMostCompared = 128;  // candidates, each with each
constexpr size_t kSpareFigures = 2;    // for the places of events
constexpr size_t kMostHighlights = 16;
constexpr double kLeastWeight = 0.25;
constexpr double kFullWorth = 80;  // of an event of weight 1; it goes with the square

struct Candidate {
  Figure figure;
  Vec3 position;
  double rank;
  const EntityInfo* info;
};

std::map<EntityId, Candidate> Candidates(const SceneSources& sources, const Scene& scene) {
  const DirectorSettings& settings = sources.settings;
  std::map<EntityId, Candidate> candidates;
  for (int third = 0; third <= 3; ++third) {
    const WorldView view = sources.world.Later(scene.StartOf(scene.known_cells * third / 3));
    for (const Actor& actor : view.actors()) {
      const EntityId id = actor.id();
      const bool focus = settings.focus && settings.focus->Rank(id, actor.info());
      const bool allowed = (focus || settings.targets.Rank(id, actor.info())) &&
                           sources.restriction.Allows(id, actor.info());
      if (!allowed || candidates.contains(id)) continue;
      const double height = actor.info().height.value_or(settings.height);
      const double moving = glm::length(view.VelocityOf(actor)) > height / 4 ? 0.3 : 0;
      const std::string& name = actor.info().name;
      candidates.emplace(id,
                         Candidate{{{id}, name.empty() ? std::to_string(id) : name, focus, height},
                                   view.Locate(actor).pose.position,
                                   moving + (focus ? 3 : 0) + (id == sources.on_air ? 2 : 0),
                                   &actor.info()});
    }
  }
  return candidates;
}

std::vector<Figure> ChooseFigures(const SceneSources& sources, const Scene& scene) {
  std::map<EntityId, Candidate> by_id = Candidates(sources, scene);
  for (const auto& [event, weight] : sources.events) {
    for (const EntityId id : {event.subject, event.object}) {
      if (const auto found = by_id.find(id); found != by_id.end()) found->second.rank += 4 * weight;
    }
  }
  std::vector<Candidate> ranked;
  for (auto& [id, candidate] : by_id) ranked.push_back(std::move(candidate));
  const auto keep_best = [&](size_t count) {
    std::ranges::stable_sort(ranked, std::greater(), &Candidate::rank);
    ranked.resize(std::min(ranked.size(), count));
  };
  keep_best(kMostCompared);
  for (Candidate& candidate : ranked) {
    double company = 0;
    for (const Candidate& other : ranked) {
      if (&other == &candidate) continue;
      company = std::max(
          company, Nearness(glm::distance(candidate.position, other.position), sources.settings) *
                       (other.figure.focus ? 3 : 1));
    }
    candidate.rank += company;
  }
  keep_best(kMostFigures - kSpareFigures);
  std::vector<Figure> figures;
  std::vector<const EntityInfo*> infos;
  for (Candidate& candidate : ranked) {
    if (!candidate.figure.focus) infos.push_back(candidate.info);
  }
  for (Candidate& candidate : ranked) {
    candidate.figure.side = SideOf(*candidate.info, infos);
    figures.push_back(std::move(candidate.figure));
  }
  return figures;
}

void Follow(const SceneSources& sources, const Scene& scene, Figure& figure) {
  const WorldView& world = sources.world;
  const Vec3 chest = kUp * (figure.height * kChestShare);
  const std::optional<Sighting> last_known = world.Foresee(figure.mark.id, world.horizon());
  std::optional<Sighting> before = world.Foresee(figure.mark.id, scene.MiddleOf(-1));
  for (int cell = 0; cell < scene.cells; ++cell) {
    const std::optional<Sighting> sighting = world.Foresee(figure.mark.id, scene.MiddleOf(cell));
    Presence& presence = figure.cells.emplace_back();
    if (sighting) {
      presence = {.present = true,
                  .arrived = !before || before->stretch != sighting->stretch,
                  .feet = sighting->pose.position,
                  .velocity = sighting->velocity,
                  .facing = sighting->pose.rotation * kForward};
    }
    if (sighting && scene.MiddleOf(cell) > world.horizon()) {
      // A guess stops short of a wall, and does not fall or climb.
      const Vec3 from = last_known->pose.position;
      const Vec3 way = (presence.feet - from) * Vec3(1, 0, 1);
      presence.feet =
          from + way * (sources.walls.Hit(from + chest, from + chest + way).value_or(1.25) * 0.8);
    }
    before = sighting;
  }
}

/// Returns its index among the figures, unless there is no room.
std::optional<int> AddPlace(const GameEvent& event, const SceneSources& sources, Scene& scene) {
  if (scene.figures.size() == kMostFigures) return std::nullopt;
  const Vec3 place = *event.position - sources.world.Later(event.time).origin().offset;
  Figure& figure =
      scene.figures.emplace_back(Figure{.mark = {0, place}, .height = sources.settings.height});
  for (int cell = 0; cell < scene.cells; ++cell) {
    figure.cells.push_back(
        {.present = std::abs(cell - scene.CellOf(event.time)) <= 4, .feet = place});
  }
  return scene.figures.size() - 1;
}

std::vector<int> Participants(const GameEvent& event, const SceneSources& sources, Scene& scene) {
  std::vector<int> who;
  for (size_t i = 0; i < scene.figures.size(); ++i) {
    const EntityId id = scene.figures[i].mark.id;
    if (id == 0 || (id != event.subject && id != event.object)) continue;
    who.insert(id == event.subject ? who.begin() : who.end(), static_cast<int>(i));
  }
  if (who.empty() && event.position && sources.restriction == Restriction{}) {
    if (const auto place = AddPlace(event, sources, scene)) who.push_back(*place);
  }
  return who;
}

/// Where the time for a cut between two highlights lies inside a cell, moves that cell's cut there.
void FitCutsBetweenEvents(const DirectorSettings& settings, Scene& scene) {
  constexpr Micros kTick = std::chrono::milliseconds(17);
  scene.cut_delays.resize(scene.cells);
  for (Highlight& before : scene.highlights) {
    const Micros over = before.time + settings.lead_out + Micros(10);
    const int cell = scene.CellOf(over);
    const auto next = std::ranges::find(scene.highlights, cell, &Highlight::latest_start);
    if (cell >= scene.cells || next == scene.highlights.end() ||
        over + kTick > next->time - settings.lead_in)
      continue;
    before.earliest_end = cell;
    scene.cut_delays[cell] = over - scene.StartOf(cell);
  }
}

void AddHighlights(const SceneSources& sources, Scene& scene) {
  const DirectorSettings& settings = sources.settings;
  for (const auto& [event, weight] : sources.events) {
    const Micros over = event.time + settings.lead_out;
    if (weight < kLeastWeight || over <= scene.start) continue;
    Highlight highlight{event.time,
                        event.kind,
                        kFullWorth * weight * weight,
                        Participants(event, sources, scene),
                        scene.CellOf(event.time - settings.lead_in - Micros(1)),
                        std::min(scene.cells, scene.CellOf(over) + 1)};
    highlight.subject = event.subject;
    highlight.object = event.object;
    highlight.is_key = event.importance >= kKeyImportance;
    if (!highlight.who.empty()) scene.highlights.push_back(std::move(highlight));
  }
  while (scene.highlights.size() > kMostHighlights)
    scene.highlights.erase(std::ranges::min_element(scene.highlights, {}, &Highlight::worth));
  for (Highlight& highlight : scene.highlights) {
    for (size_t i = 0; i < kRunUp.size(); ++i) {
      for (const Figure& figure : scene.figures) {
        const auto sighting = sources.world.Foresee(figure.mark.id, highlight.time - kRunUp[i]);
        highlight.run_up[i].push_back({figure.mark.id == 0 ? figure.mark.place
                                       : sighting          ? sighting->pose.position
                                                           : kNowhere,
                                       figure.height});
      }
    }
  }
}

bool AreIndoors(const Scene& scene, const Obstacles& walls) {
  constexpr double kNearWall = 12;  // in heights of the figure
  int votes = 0;
  for (const Figure& figure : scene.figures) {
    if (!figure.cells.front().present) continue;
    const Vec3 head = figure.BodyIn(0).At(kHeadShare);
    votes += walls.WallsRound(head, kNearWall * figure.height) >= 5 ? 1 : -1;
  }
  return votes > 0;
}

}  // namespace

Scene BuildScene(const SceneSources& sources, Micros start) {
  Scene scene{.start = start};
  scene.known_cells = std::max(0, scene.CellOf(sources.world.horizon()));
  scene.cells = std::max(scene.known_cells, kLeastCells);
  scene.figures = ChooseFigures(sources, scene);
  scene.least_height = scene.figures.empty()
                           ? sources.settings.height
                           : std::ranges::min_element(scene.figures, {}, &Figure::height)->height;
  for (Figure& figure : scene.figures) Follow(sources, scene, figure);
  scene.indoors = AreIndoors(scene, sources.walls);
  AddScenery(sources, scene);
  AddHighlights(sources, scene);
  FitCutsBetweenEvents(sources.settings, scene);
  WeighInterest(sources, scene);
  return scene;
}

}  // namespace camdirector
